// Starts the app. It stands in for Flet's own start-up, which runs Python only once Flutter is
// running. Here Python comes down first, and starts while Flutter comes down.

import { countDownloads } from "./downloads.js";
import { advance, fail } from "./progress.js";
import { useStorage } from "./storage.js";

const NEARLY_ALL = 0.9;
const isCached = Boolean(navigator.serviceWorker?.controller);
const [runtime, library, app] = [BUILD.runtime, BUILD.library, BUILD.app].map((it) => `/${it}/`);

// Flutter takes over the page, so it is run only when the visitor has `entered`.
export async function load(entered) {
  advance("pythonBytes", 0);
  await startPython();
  const config = {
    entrypointBaseUrl: runtime,
    assetBase: app,
    canvasKitBaseUrl: `${runtime}canvaskit/`,
    fontFallbackBaseUrl: "/noto/",
  };
  const initializer = await fetchFlutter(config);
  advance("flutterBytes");
  await entered;
  advance("flutter", 0);
  await (await initializer.initializeEngine(config)).runApp();
  advance("flutter");
}

// Resolves once it is nearly downloaded, so that the link is never idle. From the cache, it does
// once Pyodide has booted, which Flutter would slow down.
function startPython() {
  const worker = new Worker(`${app}worker.js`, { type: "module" });
  let toFlutter, downloaded, started;
  const running = new Promise((resolve) => (started = resolve));
  running.then(() => advance("python"));
  function received(fraction) {
    advance("pythonBytes", fraction);
    if (fraction > NEARLY_ALL) downloaded();
  }
  worker.onerror = fail;
  worker.onmessage = async ({ data, ports }) => {
    if (data instanceof Uint8Array) takeNews(data) || toFlutter(data);
    else if (data.error) fail(data.error);
    else if (data.bytes) received(data.bytes / BUILD.pythonBytes);
    else if (data.storage) ports[0].postMessage(useStorage(data.storage));
    else if (data.appCheck) ports[0].postMessage(await appCheckToken(data.appCheck));
    else if (data.booted) received(1);
    else if (data.started) started();
  };
  worker.postMessage({ runtime, library, app, documentUrl: document.URL, isCached });

  // What Flet's Flutter client expects to find.
  window.flet = { pyodide: true, multiView: false, noCdn: true, routeUrlStrategy: "path" };
  window.jsConnect = async (_id, _args, onMessage) => {
    toFlutter = onMessage;
    await running;
  };
  window.jsSend = async (_id, data) => worker.postMessage(data, [data.buffer]);
  window.jsDisconnect = async () => worker.terminate();
  return new Promise((resolve) => (downloaded = resolve));
}

export async function appCheckToken(project) {
  try {
    return await (await import(`${app}app-check.js`)).tokenFor(project);
  } catch (error) {
    return { error: String(error) };
  }
}

async function fetchFlutter(config) {
  // Its size depends on the browser, so the last of it is left to be counted when it is in.
  const received = (bytes) => advance("flutterBytes", Math.min(0.95, bytes / BUILD.flutterBytes));
  if (!isCached) countDownloads(received);
  await import(`${runtime}flutter.js`);
  window._flutter.buildConfig = BUILD.flutter;
  return new Promise((onEntrypointLoaded, failed) =>
    window._flutter.loader.load({ config, onEntrypointLoaded }).catch(failed),
  );
}
