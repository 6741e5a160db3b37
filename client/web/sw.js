// Serves the site from a cache, so that it opens with no network. See releases.js.

import { createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

const own = BUILD.byBrowser.filter((file) => location.search.slice(1).split(",").includes(file));
const hashed = own.map((file) => ({ url: `/${BUILD.runtime}/${file}`, revision: null }));
precacheAndRoute([...BUILD.files, ...hashed]);

const screens = { allowlist: [/^\/([^.?]*(\?|$)|(t|c|device)\/)/], denylist: [/^\/__\//] };
registerRoute(new NavigationRoute(createHandlerBoundToURL("/index.html"), screens));

// Fonts for names in other scripts. All the slices that Flutter asks of a family are one file.
const byFamily = { cacheKeyWillBeUsed: ({ request }) => request.url.replace(/\/v\d+\/.*/, "") };
registerRoute(/\/noto\//, new CacheFirst({ cacheName: "fonts", plugins: [byFamily] }));

const script = BUILD.files.find(({ url }) => url.endsWith("/page.js")).url;

self.onmessage = async ({ data, source }) => {
  if (data === "which release") return source.postMessage(script);
  // Taking over deletes the old release's files, which another open tab may yet ask for.
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (data === "take over" || tabs.length < 2) self.skipWaiting();
};
