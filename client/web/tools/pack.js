// node pack.js PYODIDE_FOLDER FOLDER: runs pack.py on FOLDER, in the Pyodide that visitors get.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const env = {
  PYDANTIC_DISABLE_PLUGINS: "true",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0",
  PYTHONNODEBUGRANGES: "1",
};
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/job", folder);
for (const name of ["flet_js", "boteco_js"]) pyodide.registerJsModule(name, {});
await pyodide.runPythonAsync(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
