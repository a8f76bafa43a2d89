// The JavaScript peers. This file is bundled and run as a worker in Chromium.
import { RandomForestRegression } from "ml-random-forest";

/** @typedef {{train: (x: number[][], y: number[]) => void, predict: (x: number[][]) => number[]}} Model */

/** @type {Record<string, () => Promise<Model>>} */
const PEERS = {
  "ml-random-forest": async () =>
    new RandomForestRegression({
      nEstimators: 100,
      maxFeatures: 5,
      replacement: false,
      noOOB: true,
      seed: 1,
      treeOptions: { maxDepth: 10 },
    }),
  "ml-xgboost": async () => {
    const XGBoost = await require("ml-xgboost/lib/index.js");
    return new XGBoost({
      booster: "gbtree",
      objective: "reg:linear",
      max_depth: 7,
      eta: 0.3,
      min_child_weight: 1,
      subsample: 1,
      colsample_bytree: 1,
      silent: 1,
      iterations: 100,
    });
  },
  "libsvm-js": async () => {
    const SVM = await require("libsvm-js/wasm.js");
    return new SVM({ type: SVM.SVM_TYPES.EPSILON_SVR, cost: 1, gamma: 1 / 8, epsilon: 0.1, quiet: true });
  },
};

addEventListener("message", async ({ data: { name, x, y, unseen } }) => {
  const times = [];
  for (let spent = 0; ; ) {
    const model = await PEERS[name]();
    const start = performance.now();
    model.train(x, y);
    times.push(performance.now() - start);
    spent += times[times.length - 1];
    if (times.length === 5 || spent > 2000) {
      const trained = performance.now();
      model.predict(unseen.slice(0, y.length));
      return postMessage({ times, predict_ms: performance.now() - trained });
    }
  }
});
addEventListener("unhandledrejection", (event) => reportError(event.reason));
