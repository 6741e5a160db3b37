// Starts the app. It replaces Flet's own start-up, which runs Python only once Flutter is running.
// Here Python is downloaded first, and starts while Flutter is being downloaded.

import { patchFetchToCountBytes } from "../patches/download-progress.js";
import { useStorage } from "../common/storage.js";
import { showFailure, showProgress } from "./progress.js";

const NEARLY_DOWNLOADED = 0.9;
const isCached = Boolean(navigator.serviceWorker?.controller);
const [runtime, library, app] = [BUILD.runtime, BUILD.library, BUILD.app].map((path) => `/${path}/`);

// Flutter takes over the page, so it runs only once `landingDone` has resolved.
export async function loadApp(landingDone) {
  showProgress("pythonBytes", 0);
  await startPython();
  const config = {
    entrypointBaseUrl: runtime,
    assetBase: app,
    canvasKitBaseUrl: `${runtime}canvaskit/`,
    fontFallbackBaseUrl: "/noto/",
  };
  const initializer = await downloadFlutter(config);
  showProgress("flutterBytes", 1);
  await landingDone;
  showProgress("flutter", 0);
  const engine = await initializer.initializeEngine(config);
  await engine.runApp();
  showProgress("flutter", 1);
}

// Resolves once Python is nearly downloaded, so that the connection is never idle. With a cached
// site it resolves once Pyodide has booted, which Flutter would slow down.
function startPython() {
  const worker = new Worker(`${app}worker.js`, { type: "module" });
  let sendToFlutter, resolveDownloaded, resolveStarted;
  const downloaded = new Promise((resolve) => (resolveDownloaded = resolve));
  const started = new Promise((resolve) => (resolveStarted = resolve));
  started.then(() => showProgress("python", 1));

  function onDownloadProgress(fraction) {
    showProgress("pythonBytes", fraction);
    if (fraction > NEARLY_DOWNLOADED) resolveDownloaded();
  }

  worker.onerror = showFailure;
  worker.onmessage = async ({ data, ports }) => {
    if (data instanceof Uint8Array) sendToFlutter(data);
    else if (data.error) showFailure(data.error);
    else if (data.bytes) onDownloadProgress(data.bytes / BUILD.pythonBytes);
    else if (data.storage) ports[0].postMessage(useStorage(data.storage));
    else if (data.appCheck) ports[0].postMessage(await fetchAppCheckToken(data.appCheck));
    else if (data.booted) onDownloadProgress(1);
    else if (data.started) resolveStarted();
  };
  worker.postMessage({ runtime, library, app, documentUrl: document.URL, isCached });

  // Flet's Flutter client expects these globals.
  window.flet = { pyodide: true, multiView: false, noCdn: true, routeUrlStrategy: "path" };
  window.jsConnect = async (_id, _args, onMessage) => {
    sendToFlutter = onMessage;
    await started;
  };
  window.jsSend = async (_id, data) => worker.postMessage(data, [data.buffer]);
  window.jsDisconnect = async () => worker.terminate();
  return downloaded;
}

export async function fetchAppCheckToken(project) {
  try {
    const { fetchToken } = await import(`${app}app-check.js`);
    return await fetchToken(project);
  } catch (error) {
    return { error: String(error) };
  }
}

async function downloadFlutter(config) {
  // Flutter's size depends on the browser, so the count alone never completes this step.
  const report = (bytes) => showProgress("flutterBytes", Math.min(0.95, bytes / BUILD.flutterBytes));
  if (!isCached) patchFetchToCountBytes(report);
  await import(`${runtime}flutter.js`);
  window._flutter.buildConfig = BUILD.flutter;
  return new Promise((resolve, reject) => {
    window._flutter.loader.load({ config, onEntrypointLoaded: resolve }).catch(reject);
  });
}
