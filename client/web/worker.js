// Runs the Python client, and passes Flet's messages between it and the page.

import { askPage } from "./ask-page.js";
import BOOT from "./boot.py";
import { documents } from "./documents.js";
import { countDownloads } from "./downloads.js";

const flet = {};
const fail = (error) => postMessage({ error: String(error) });

async function start({ runtime, library, app, documentUrl, isCached }) {
  if (!isCached) countDownloads((bytes) => postMessage({ bytes }));
  const { loadPyodide } = await import(`${runtime}pyodide/pyodide.mjs`);
  const loading = loadPyodide({ stdLibURL: `${library}stdlib.zip.txt` });
  const archives = [`${library}packages.zip.txt`, `${app}app.zip.txt`].map(download);
  const firebase = import(`${app}firebase.js`);
  const [pyodide, packages, own] = await Promise.all([loading, ...archives, firebase]);
  postMessage({ booted: true });

  self.pyodide = pyodide;
  pyodide.FS.writeFile("/packages.zip", packages);
  pyodide.FS.writeFile("/app.zip", own);
  flet.documentUrl = documentUrl;
  pyodide.registerJsModule("flet_js", flet);
  pyodide.registerJsModule("boteco_js", {
    documents,
    languages: navigator.languages,
    failed: fail,
    use_storage: (request) => askPage({ storage: JSON.parse(request) }).then((it) => it.value),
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
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  return new Uint8Array(await reply.arrayBuffer());
}

onmessage = ({ data }) => start(data).catch(fail);
