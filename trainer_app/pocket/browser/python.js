// Starts Pyodide from the site's three packs: the interpreter, its library and the app.

import "./wasm-gc-guard.js";
import { fetchPack } from "./downloads.js";
import lock from "./pyodide/lock.js";
import { loadPyodide } from "./pyodide/pyodide.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";

/** `onProgress` gets the share of the packs that has arrived. */
export async function startPython({ site, packs, packedBytes }, onProgress) {
  let arrived = 0;
  const count = (bytes) => onProgress((arrived += bytes) / packedBytes);
  const [interpreter, library, app] = await Promise.all(
    [packs.interpreter, packs.library, packs.app].map((path) => fetchPack(site, path, count)),
  );
  // Pyodide takes its files from `fetch` alone. This one also keeps it from asking any host.
  self.fetch = async (address) => {
    const isLibrary = String(address).endsWith(".zip");
    const headers = { "content-type": isLibrary ? "application/zip" : "application/wasm" };
    return new Response(isLibrary ? library : interpreter, { headers });
  };
  const pyodide = await loadPyodide({
    indexURL: new URL("pyodide/", import.meta.url).href,
    lockFileContents: lock,
    createPyodideModule,
  });
  self.fetch = undefined;
  pyodide.unpackArchive(app, "zip", { extractDir: "/app" });
  // Collecting garbage while modules load would find none.
  pyodide.runPython(`
import gc, sys
sys.path.insert(0, "/app")
gc.disable()
import trainer_app.pocket.device
gc.freeze()
gc.enable()`);
  return pyodide;
}
