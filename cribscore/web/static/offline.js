/**
 * The site's service worker. Each build has a cache of its own, which is ready before it takes over:
 * it holds all that the last one held, and only the files that changed are downloaded. No file is
 * kept unless it has the hash that the build gave it.
 */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The site's build fills these in.
const BUILD = "";
/** @type {Record<string, string>} By address. */
const HASHES = {};

const PREFIX = `cribscore ${scope.registration.scope} `;
const CACHE = `${PREFIX}build ${BUILD}`;
/** @type {Map<string, Promise<boolean>>} Downloads under way, so that no file is fetched twice. */
const keeping = new Map();

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("message", (event) => {
  if (event.data === "take over") scope.skipWaiting();
  else event.waitUntil(keep(event.data.keep).then((isKept) => event.ports[0].postMessage(isKept)));
});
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
  // The engine and the tables wait until the page asks for them, and shows their progress.
  const wanted = Object.keys(HASHES).filter(
    (address) => !/^(engine|tables)\//.test(address) || used.has(stemOf(address)),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(
    wanted.map(async (address) => {
      const response = byHash.get(HASHES[address])?.clone() ?? (await download(address));
      await putIfSound(cache, address, response);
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
  await keeping.get(address);
  const kept = await (await caches.open(CACHE)).match(address);
  if (kept) return kept;
  const response = await download(address);
  event.waitUntil(keep(address, response.clone()));
  return response;
}

/**
 * @param {string} address
 * @param {Response} [response] If it has been fetched already.
 * @returns {Promise<boolean>} Whether the file is on this device now.
 */
function keep(address, response) {
  async function work() {
    const cache = await caches.open(CACHE);
    if (await cache.match(address)) return true;
    await putIfSound(cache, address, response ?? (await download(address)));
    return true;
  }
  const outcome =
    keeping.get(address) ??
    work()
      .catch(() => false)
      .finally(() => keeping.delete(address));
  keeping.set(address, outcome);
  return outcome;
}

/**
 * A host's "not found" page, or a hotel's page for signing in, may come with a status of 200.
 * @param {Cache} cache
 * @param {string} address
 * @param {Response} response
 */
async function putIfSound(cache, address, response) {
  if ((await hashOf(response)) !== HASHES[address]) throw new Error(`${address} came damaged`);
  await cache.put(address, response);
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
