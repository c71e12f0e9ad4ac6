// Runs `bytecode.py` in Pyodide, whose Python may not be the one that builds the site.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const scratch = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(scratch, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

pyodide.FS.writeFile("/sources.zip", readFileSync(join(scratch, "sources.zip")));
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
for (const name of ["library.zip", "app.zip"]) {
  writeFileSync(join(scratch, name), pyodide.FS.readFile(`/${name}`));
}
