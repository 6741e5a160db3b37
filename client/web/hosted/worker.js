// Runs the Python client, and passes Flet's messages between it and the page.

import { patchFetchToCountBytes } from "../patches/download-progress.js";
import { askPage } from "./ask-page.js";
import BOOT from "./boot.py";
import { documents } from "./device-store.js";

const flet = {};
const reportFailure = (error) => postMessage({ error: String(error) });

async function start({ runtime, library, app, documentUrl, isCached }) {
  if (!isCached) patchFetchToCountBytes((bytes) => postMessage({ bytes }));
  const { loadPyodide } = await import(`${runtime}pyodide/pyodide.mjs`);
  const loading = loadPyodide({ stdLibURL: `${library}stdlib.zip.txt` });
  const archives = [`${library}packages.zip.txt`, `${app}app.zip.txt`].map(download);
  const firebase = import(`${app}firebase.js`);
  const [pyodide, packagesZip, appZip] = await Promise.all([loading, ...archives, firebase]);
  postMessage({ booted: true });

  self.pyodide = pyodide; // For tests, and for debugging in the browser's console.
  pyodide.FS.writeFile("/packages.zip", packagesZip);
  pyodide.FS.writeFile("/app.zip", appZip);
  flet.documentUrl = documentUrl;
  pyodide.registerJsModule("flet_js", flet);
  pyodide.registerJsModule("boteco_js", {
    documents,
    languages: navigator.languages,
    failed: reportFailure,
    use_storage: (request) => askPage({ storage: JSON.parse(request) }).then(({ value }) => value),
    connect: async (name) => (await firebase).connect(name),
  });
  await pyodide.runPythonAsync(BOOT);
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  onmessage = ({ data }) => flet.send(data);
  postMessage({ started: true });
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

onmessage = ({ data }) => start(data).catch(reportFailure);
