// Starts the app, installs it for use offline, and offers a new deployment as an update.

/**
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
function offer(text, label, action) {
  const banner = Object.assign(document.createElement("aside"), { className: "update", textContent: `${text} ` });
  banner.append(Object.assign(document.createElement("button"), { textContent: label, onclick: action }));
  banner.setAttribute("aria-label", "Update");
  document.querySelector(".update")?.remove();
  document.body.prepend(banner);
}

/** @returns {Promise<void>} */
async function install() {
  const workers = navigator.serviceWorker;
  let wasControlled = workers.controller !== null;
  // The old version's files are gone once the new one takes over, so every tab must move to it.
  workers.addEventListener("controllerchange", () => {
    if (wasControlled) location.reload();
    wasControlled = true;
  });
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  const check = () => {
    const waiting = registration.waiting;
    if (waiting && workers.controller) {
      offer("A new version of Rockbench is ready. Saved work carries over.", "Update now", () =>
        waiting.postMessage("take over"),
      );
    }
  };
  const watch = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

const starting = /** @type {HTMLElement} */ (document.getElementById("starting"));
starting.textContent = "Loading Rockbench…";
try {
  const app = await import(new URL("app.js", import.meta.url).href);
  await app.default();
  starting.remove();
  // Only secure pages have service workers. Elsewhere the app runs, but not offline.
  if ("serviceWorker" in navigator) install().catch(console.warn);
} catch (cause) {
  starting.setAttribute("role", "alert");
  starting.textContent = `Rockbench could not start. It needs a browser with WebAssembly SIMD, and a connection on the first visit. (${cause})`;
}
