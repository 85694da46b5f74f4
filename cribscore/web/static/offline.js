/** The site's service worker. Whatever has loaded once is kept, until a new build replaces it. */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The site's build fills these in.
const BUILD = "";
/** @type {string[]} */
const PAGES = [];

const PREFIX = `cribscore ${scope.registration.scope} `;
const CACHE = PREFIX + BUILD;

scope.addEventListener("install", (event) => {
  const fresh = PAGES.map((page) => new Request(page, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

scope.addEventListener("activate", (event) => {
  const cleared = caches
    .keys()
    .then((names) =>
      Promise.all(
        names
          .filter((name) => name.startsWith(PREFIX) && name !== CACHE)
          .map((name) => caches.delete(name)),
      ),
    );
  event.waitUntil(cleared.then(() => scope.clients.claim()));
});

scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(keptOrFetched(event));
});

/** @param {FetchEvent} event */
async function keptOrFetched(event) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(event.request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(
    event.request,
    event.request.mode === "navigate" ? {} : { cache: "no-cache" },
  );
  // A full disk must not fail the download.
  if (response.ok)
    event.waitUntil(cache.put(event.request, response.clone()).catch(() => undefined));
  return response;
}
