// Runs the Python client, and passes Flet's messages between it and the page.

import { askPage } from "./ask-page.js";

const flet = {};
const reached = (milestone) => postMessage({ milestone });

async function start({ runtime, app, documentUrl }) {
  const archives = [`${runtime}packages.zip`, `${app}app.zip`].map(download);
  const { loadPyodide } = await import(`${runtime}pyodide/pyodide.mjs`);
  const pyodide = (self.pyodide = await loadPyodide({ stdLibURL: `${runtime}stdlib.zip` }));
  reached("pyodide");
  for (const archive of archives) pyodide.unpackArchive(await archive, "zip");
  reached("unpacked");

  flet.documentUrl = documentUrl;
  pyodide.registerJsModule("flet_js", flet);
  pyodide.registerJsModule("boteco_js", {
    painted: () => reached("painted"),
    use_storage: (key, value) => askPage({ storage: { key, value } }).then((it) => it.value),
    connect: async (name) => (await import(`${app}firebase.js`)).connect(name),
  });
  await pyodide.runPythonAsync("import runpy; runpy.run_module('main', run_name='__main__'); None");
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  onmessage = ({ data }) => flet.send(data);
  reached("python");
}

async function download(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  return reply.arrayBuffer();
}

onmessage = ({ data }) => start(data).catch((error) => postMessage({ error: String(error) }));
