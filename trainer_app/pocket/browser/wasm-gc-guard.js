// WebKit on iOS 18 crashes on wasm-gc (its bug 293113). Pyodide has two small modules that use it,
// and does without them if they do not compile. This must run before Pyodide is imported.

const EXPORTS = /JsvError_Check|trampoline_call/;
const LARGEST_BYTES = 4096;

function refuseWasmGc(bytes) {
  if (bytes.byteLength < LARGEST_BYTES && EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe on this device");
  }
}

// The page names the worker, as a worker cannot tell an iPad from a Mac.
if (self.name === "without-wasm-gc") {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes, ...rest) => {
    refuseWasmGc(bytes);
    return compile(bytes, ...rest);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(target, [bytes, ...rest]) {
      refuseWasmGc(bytes);
      return new target(bytes, ...rest);
    },
  });
}
