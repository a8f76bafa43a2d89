// Loads the worker's WebAssembly. A failure is reported, so that the page does not wait for ever.
importScripts("worker.js");
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(reportError);
