/**
 * The site's service worker. Each build has a cache of its own, which is ready before it takes over:
 * it holds all that the last one held, and only the files that changed are downloaded.
 */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The site's build fills these in.
const BUILD = "";
/** @type {Record<string, string>} By address. */
const HASHES = {};

const PREFIX = `cribscore ${scope.registration.scope} `;
const CACHE = `${PREFIX}build ${BUILD}`;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("message", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].slice(scope.registration.scope.length);
  const address = path || "index.html";
  if (event.request.method === "GET" && Object.hasOwn(HASHES, address))
    event.respondWith(keptOrFetched(address, event));
});

async function install() {
  /** @type {Map<string, Response>} */
  const byHash = new Map();
  const used = new Set();
  for (const name of await earlierCaches()) {
    const earlier = await caches.open(name);
    for (const request of await earlier.keys()) {
      const response = /** @type {Response} */ (await earlier.match(request));
      byHash.set(await hashOf(response), response);
      used.add(stemOf(request.url));
    }
  }
  // The engine and the tables wait until they are first used, when their progress is shown.
  const wanted = Object.keys(HASHES).filter(
    (address) => !/^(engine|tables)\//.test(address) || used.has(stemOf(address)),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(
    wanted.map(async (address) => {
      const response = byHash.get(HASHES[address])?.clone() ?? (await download(address));
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      await cache.put(address, response);
    }),
  );
}

async function takeOver() {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function earlierCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

/**
 * @param {string} address
 * @param {FetchEvent} event
 */
async function keptOrFetched(address, event) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept) return kept;
  const response = await download(address);
  // A full disk must not fail the download, and a host's "not found" page must not be kept.
  const keep = async (/** @type {Response} */ copy) =>
    (await hashOf(copy)) === HASHES[address] && cache.put(address, copy);
  if (response.ok) event.waitUntil(keep(response.clone()).catch(() => undefined));
  return response;
}

/** @param {string} address */
function download(address) {
  // Some hosts redirect index.html, and a page cannot be loaded from a redirected response.
  return fetch(address === "index.html" ? "./" : address, { cache: "no-cache" });
}

/** @param {Response} response */
async function hashOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const bytes = [...new Uint8Array(digest, 0, 8)];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What a file is called in every build. @param {string} address */
function stemOf(address) {
  return address.replace(/.*\//, "").replace(".mjs", ".js");
}
