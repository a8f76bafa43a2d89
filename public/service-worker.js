// Keeps one whole version of the site for use offline. The build fills in the version and its files.

/** @type {string} */
const VERSION = "BUILD_VERSION";
/**
 * All but the page itself.
 * @type {string[]}
 */
const FILES = ["BUILD_FILES"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const PREFIX = `rockbench ${SCOPE} `;
const CURRENT = PREFIX + VERSION;
/** Where the page keeps the files that links have opened from beside the site. They outlast an update. */
const LINKED = `${PREFIX}linked`;
/** A host may serve the page at both addresses, redirect either to the other, or know only one. */
const PAGE_ADDRESSES = [`${SCOPE}index.html`, SCOPE];
const FILE_ADDRESSES = FILES.map((file) => new URL(file, SCOPE).href);

/**
 * This version's page, as a response of its own: a browser refuses to show one that came by a redirect.
 * @returns {Promise<Response>}
 */
async function fetchPage() {
  for (const address of PAGE_ADDRESSES) {
    const response = await fetch(address, { cache: "reload" }).catch(() => Response.error());
    const page = await response.text();
    if (response.ok && page.includes(VERSION)) return new Response(page, { headers: response.headers });
  }
  throw new Error("The site changed while it was being stored.");
}

/**
 * The names of the caches of other versions.
 * @returns {Promise<string[]>}
 */
async function olderCaches() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(PREFIX) && name !== CURRENT && name !== LINKED);
}

/**
 * Whether an older version has stored a page that cannot be shown, and so can never offer this one as an update.
 * @returns {Promise<boolean>}
 */
async function isOlderBroken() {
  const names = await olderCaches();
  const pages = await Promise.all(names.map((cacheName) => caches.match(SCOPE, { cacheName, ignoreVary: true })));
  return pages.some((page) => page?.redirected);
}

/** @returns {Promise<void>} */
async function store() {
  const cache = await caches.open(CURRENT);
  // A stamped file never changes, so the browser's copy of it will do.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.includes(VERSION) ? "default" : "reload" })));
  await cache.put(SCOPE, await fetchPage());
  if (await isOlderBroken()) await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function dropOlder() {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The address under which the answer to a request is stored, if it is for a part of the site.
 * @param {Request} request
 * @returns {string | undefined}
 */
function storedAddress(request) {
  const address = request.url.split(/[?#]/)[0];
  return PAGE_ADDRESSES.includes(address) ? SCOPE : FILE_ADDRESSES.find((file) => file === address);
}

/**
 * @param {Request} request
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function answer(request, address) {
  const stored = await caches.match(address, { cacheName: CURRENT, ignoreVary: true });
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const address = storedAddress(event.request);
  if (address && event.request.method === "GET") event.respondWith(answer(event.request, address));
});
