// The static site's start-up. It stands in for Flet's own, which starts Python only once Flutter
// is running; here the two load side by side. BUILD is filled in by scripts/build-web.

import "../boteco_client/assets/bridge.js";
import "../boteco_client/assets/history.js";

const runtime = `/${BUILD.runtime}/`;
const app = `/${BUILD.app}/`;
const splash = document.getElementById("loading");

const milestones = new Set(["flutter", "pyodide", "unpacked", "python", "painted"]);
const progress = splash.querySelector("progress");
progress.max = milestones.size + 1;
progress.value = 1;

function reached(milestone) {
  milestones.delete(milestone);
  progress.value = progress.max - milestones.size;
  if (!milestones.size) splash.remove();
}

function failed(error) {
  console.error(error);
  const words = BUILD.words[navigator.language.slice(0, 2)] ?? BUILD.words.en;
  const retry = Object.assign(document.createElement("a"), { href: location.href });
  retry.textContent = words["action.retry"];
  const banner = document.getElementById("banner");
  banner.replaceChildren(words["app.crashed"], retry);
  banner.hidden = false;
  progress.hidden = true;
}

// As Flutter's own preferences keep it. They read it only once, and would miss other tabs.
function useStorage({ key, value }) {
  try {
    if (value !== undefined) localStorage.setItem(`flutter.${key}`, JSON.stringify(value));
    return { value: localStorage.getItem(`flutter.${key}`) ?? "null" };
  } catch (error) {
    return { error: String(error) };
  }
}

const worker = new Worker(`${app}worker.js`, { type: "module" });
let toFlutter;
const python = new Promise((resolve) => {
  worker.onerror = failed;
  worker.onmessage = async ({ data, ports }) => {
    if (data instanceof Uint8Array) toFlutter(data);
    else if (data.error) failed(data.error);
    else if (data.appCheck) (await import(`${app}app-check.js`)).answer(data.appCheck, ports[0]);
    else if (data.storage) ports[0].postMessage(useStorage(data.storage));
    else reached(data.milestone);
    if (data.milestone === "python") resolve();
  };
});
worker.postMessage({ runtime, app, documentUrl: document.URL });

// What Flet's Flutter client expects to find.
window.flet = { pyodide: true, multiView: false, noCdn: true, routeUrlStrategy: "path" };
window.jsConnect = async (_id, _args, onMessage) => {
  toFlutter = onMessage;
  await python;
};
window.jsSend = async (_id, data) => worker.postMessage(data, [data.buffer]);
window.jsDisconnect = async () => worker.terminate();

const config = {
  entrypointBaseUrl: runtime,
  assetBase: runtime,
  canvasKitBaseUrl: `${runtime}canvaskit/`,
  fontFallbackBaseUrl: "/noto/",
};
window._flutter.buildConfig = BUILD.flutter;
window._flutter.loader
  .load({
    config,
    async onEntrypointLoaded(initializer) {
      await (await initializer.initializeEngine(config)).runApp();
      reached("flutter");
    },
  })
  .catch(failed);
