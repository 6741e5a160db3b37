// The page's side of the service worker, which caches one whole release at a time.
//
// A new release is downloaded in the background. It takes over when a page is next loading, and
// that page then reloads. A page that is in use is left alone. The messages pass between a page
// and a worker of different releases, so their texts must not change.

import { nextEvent, sleep } from "../common/util.js";

const IDLE_MILLISECONDS = 300;
const TAKEOVER_MILLISECONDS = 2000;
const workers = navigator.serviceWorker;

export async function activateWaitingRelease(isLoading, quiet) {
  if (!workers?.controller) return;
  workers.onmessage = ({ data: pageScript }) => {
    if (isLoading() && !import.meta.url.endsWith(pageScript)) location.reload();
  };
  const askForRelease = () => workers.controller.postMessage("which release");
  workers.oncontrollerchange = askForRelease;
  const { waiting } = (await workers.getRegistration()) ?? {};
  if (!waiting) return askForRelease();
  // The old worker is replaced only while it is idle, so the page requests nothing meanwhile.
  await quiet;
  await sleep(IDLE_MILLISECONDS);
  waiting.postMessage("take over if alone");
  await sleep(TAKEOVER_MILLISECONDS);
}

export function cacheForOffline() {
  // Flutter has a build and a renderer for each kind of browser. Only the ones in use are cached.
  const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  const inUse = BUILD.browserSpecific.filter((file) => loaded.includes(`/${BUILD.runtime}/${file}`));
  if (!workers?.controller) workers?.register(`/sw.js?${inUse}`).catch(console.warn);
}

// Runs on a shared screen at a quiet moment, as nobody is there to reload it. The worker's script
// is never cached, and names the newest release's files.
export async function reloadIfOutdated() {
  const reply = await fetch("/sw.js", { cache: "no-cache" });
  const ownScript = new URL(import.meta.url).pathname.slice(1);
  if (reply.ok && !(await reply.text()).includes(ownScript)) await reloadWithNewestRelease();
}

// Runs when a table needs a newer release, and the player has asked to reload.
export async function reloadWithNewestRelease() {
  const registration = await workers?.getRegistration();
  await registration?.update().catch(console.warn);
  if (registration?.installing) await nextEvent(registration.installing, "statechange");
  if (registration?.waiting) {
    registration.waiting.postMessage("take over");
    await Promise.race([nextEvent(workers, "controllerchange"), sleep(TAKEOVER_MILLISECONDS)]);
  }
  location.reload();
}
