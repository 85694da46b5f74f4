/** The local server's service worker. When that has stopped, the pages still open from a copy. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SHELL = "cribscore shell";

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(fetchedOrKept(event.request));
});

async function keepFiles() {
  const { files } = await (await fetch("config.json")).json();
  await (await caches.open(SHELL)).addAll(files);
  await worker.skipWaiting();
}

/** @param {Request} request */
async function fetchedOrKept(request) {
  const cache = await caches.open(SHELL);
  const response = await fetch(request).catch(() => null);
  if (!response) return (await cache.match(request)) ?? Response.error();
  if (response.ok) cache.put(request, response.clone()).catch(() => "The disk is full.");
  return response;
}
