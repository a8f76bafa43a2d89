// These packages ship no types.
declare module "ml-xgboost/lib/index.js";
declare module "libsvm-js/wasm.js";
