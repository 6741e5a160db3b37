// Serves the site from a cache, so that it opens with no network. See releases.js.

import { createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

// The query of this worker's URL names the Flutter files that this browser uses.
const inUse = location.search.slice(1).split(",");
const flutterFiles = BUILD.browserSpecific
  .filter((file) => inUse.includes(file))
  .map((file) => ({ url: `/${BUILD.runtime}/${file}`, revision: null }));
precacheAndRoute([...BUILD.files, ...flutterFiles]);

const screens = { allowlist: [/^\/([^.?]*(\?|$)|(t|c|tv|sheet|claim|device)\/)/], denylist: [/^\/__\//] };
registerRoute(new NavigationRoute(createHandlerBoundToURL("/index.html"), screens));

// Fonts for names in other scripts. All the slices that Flutter asks of a family are one file.
const byFamily = { cacheKeyWillBeUsed: ({ request }) => request.url.replace(/\/v\d+\/.*/, "") };
registerRoute(/\/noto\//, new CacheFirst({ cacheName: "fonts", plugins: [byFamily] }));

const pageScript = BUILD.files.find(({ url }) => url.endsWith("/page.js")).url;

self.onmessage = async ({ data, source }) => {
  if (data === "which release") return source.postMessage(pageScript);
  // Taking over deletes the old release's files, which another open tab may still need.
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (data === "take over" || tabs.length < 2) self.skipWaiting();
};
