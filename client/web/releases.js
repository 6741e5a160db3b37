// The page's side of the service worker, which keeps one whole release at a time.
//
// A new release is fetched in the background. It takes over when a page is next loading, and that
// page then starts again; a page that is in use is left alone.

import { pause } from "./pause.js";

const workers = navigator.serviceWorker;
const [QUIET_MILLISECONDS, SWITCH_MILLISECONDS] = [300, 2000];

const until = (target, event) =>
  new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

export async function takeNewRelease(isLoading) {
  if (!workers?.controller) return;
  workers.onmessage = ({ data: itsScript }) => {
    if (isLoading() && !import.meta.url.endsWith(itsScript)) location.reload();
  };
  const ask = () => workers.controller.postMessage("which release");
  workers.oncontrollerchange = ask;
  const { waiting } = (await workers.getRegistration()) ?? {};
  if (!waiting) return ask();
  // A worker gives way only while it has nothing to do, so the page keeps quiet.
  await pause(QUIET_MILLISECONDS);
  waiting.postMessage("take over if alone");
  await pause(SWITCH_MILLISECONDS);
}

export function keepForOffline() {
  // Flutter has a build and a renderer for each kind of browser. Only this one's are kept.
  const used = performance.getEntriesByType("resource").map((each) => new URL(each.name).pathname);
  const own = BUILD.byBrowser.filter((file) => used.includes(`/${BUILD.runtime}/${file}`));
  if (!workers?.controller) workers?.register(`/sw.js?${own}`).catch(console.warn);
}

// The app has met a table that needs a newer release, and the player has asked for it.
export async function reloadOnNewest() {
  const registration = await workers?.getRegistration();
  await registration?.update().catch(console.warn);
  if (registration?.installing) await until(registration.installing, "statechange");
  if (registration?.waiting) {
    registration.waiting.postMessage("take over");
    await Promise.race([until(workers, "controllerchange"), pause(SWITCH_MILLISECONDS)]);
  }
  location.reload();
}
