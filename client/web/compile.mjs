// node compile.mjs PYODIDE_FOLDER SOURCE_FOLDER ZIP [SOURCE_FOLDER ZIP ...]
// Zips Python as bytecode, made by the very Pyodide that will run it, to spare each visitor that.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, ...jobs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const pack = pyodide.runPython(`
import importlib.util, marshal, pathlib, zipfile

def pack(folder):
    with zipfile.ZipFile("/tmp/out.zip", "w") as archive:
        for file in sorted(path for path in pathlib.Path(folder).rglob("*") if path.is_file()):
            name, data = str(file.relative_to(folder)), file.read_bytes()
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

pack
`);
for (let job = 0; job < jobs.length; job += 2) {
  pyodide.mountNodeFS(`/job${job}`, jobs[job]);
  pack(`/job${job}`);
  writeFileSync(jobs[job + 1], pyodide.FS.readFile("/tmp/out.zip"));
}
