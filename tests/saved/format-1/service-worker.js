// Keeps one whole version of the site for use offline. The build fills in the version and its files.

/** @type {string} */
const VERSION = "BUILD_VERSION";
/** @type {string[]} */
const FILES = ["BUILD_FILES"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const PREFIX = `rockbench ${SCOPE} `;
/** Files that links have opened from beside the site. They outlast an update. */
const LINKED = `${PREFIX}linked`;

/** @returns {Promise<void>} */
async function store() {
  const cache = await caches.open(PREFIX + VERSION);
  // A stamped file never changes, so the browser's copy of it will do.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.includes(VERSION) ? "default" : "reload" })));
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(VERSION)) throw new Error("The site changed while it was being stored.");
}

/** @returns {Promise<void>} */
async function dropOlder() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && ![PREFIX + VERSION, LINKED].includes(name),
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const path = request.url.split(/[?#]/)[0];
  const own = await caches.match(path === `${SCOPE}index.html` ? SCOPE : path, {
    cacheName: PREFIX + VERSION,
    ignoreVary: true,
  });
  if (own || request.destination !== "") return own ?? fetch(request);
  const linked = await caches.open(LINKED);
  try {
    const response = await fetch(request);
    if (response.ok) linked.put(request, response.clone()).catch(console.warn);
    return response;
  } catch {
    return (await linked.match(request)) ?? Response.error();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
