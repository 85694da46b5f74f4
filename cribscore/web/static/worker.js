/** Runs the library in Pyodide, off the page's thread. A table is fetched when first needed. */

/**
 * @typedef {Record<string, {address: string, size: number}>} Files By name.
 * @typedef {{engine: Files, tables: Files}} Config
 */

const PACKAGES = "/packages";
const fromNetwork = self.fetch.bind(self);
/** @type {Promise<(request: string) => Promise<string>>} */
let ready;
// One question at a time, so that two never fetch the same table.
let queue = Promise.resolve();

class DownloadError extends Error {}

self.addEventListener("message", ({ data: { config, number, request } }) => {
  if (config) ready = load(config);
  queue = queue
    .then(async () => {
      const answer = await ready;
      self.postMessage(config ? { hasLoaded: true } : { number, reply: await answer(request) });
    })
    .catch((error) => {
      const isDownload = error instanceof DownloadError;
      // The last line of a Python error says what it was.
      const cause = String(error?.message ?? error)
        .trim()
        .split("\n")
        .at(-1);
      const failed = isDownload ? error.message : `The engine failed: ${cause}`;
      self.postMessage({ number, failed, isFatal: Boolean(config) || !isDownload });
    });
});

/** @param {Config} config */
async function load({ engine, tables }) {
  const files = await download(engine, "Loading the engine");
  const module = (/** @type {string} */ name) => import(`./${engine[name].address}`);
  // Pyodide fetches its own parts. It gets those just downloaded, whatever type the host gave them.
  self.fetch = async (address) =>
    new Response(files[String(address).replace(/.*\//, "")], {
      headers: { "Content-Type": "application/wasm" },
    });
  const pyodide = await (
    await module("pyodide.js")
  ).loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: (await module("pyodide.asm.js")).default,
  });
  self.fetch = fromNetwork;
  for (const name of ["numpy.zip", "cribscore.zip"]) {
    pyodide.unpackArchive(files[name], "zip", { extractDir: PACKAGES });
  }
  const python = pyodide.runPython(
    `import sys; sys.path.append("${PACKAGES}")\nfrom cribscore.web.api import answer\nanswer`,
  );
  self.postMessage({ loading: null });

  /** @param {string} request */
  return async (request) => {
    for (;;) {
      const reply = python(request);
      const name = `${JSON.parse(reply).table}.npz`;
      if (!(name in tables)) return reply;
      const table = await download({ [name]: tables[name] }, "Loading a table");
      const path = `${PACKAGES}/cribscore/data/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, table[name]);
      self.postMessage({ loading: null });
    }
  };
}

/**
 * @param {Files} wanted
 * @param {string} words What to tell the player meanwhile.
 */
async function download(wanted, words) {
  const total = Object.values(wanted).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  let hasFailed = false;
  const files = Object.entries(wanted).map(async ([name, { address, size }]) => {
    /** @param {string} why @returns {never} */
    function fail(why) {
      hasFailed = true;
      throw new DownloadError(`${name} could not be downloaded: ${why}.`);
    }
    const cutOff = () => fail("there is no connection");
    const response = await fromNetwork(address).catch(cutOff);
    if (!response.ok || !response.body) return fail(`the server answered ${response.status}`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let filled = 0;
    for (;;) {
      const { value } = await reader.read().catch(cutOff);
      if (!value) break;
      if (filled + value.length <= size) bytes.set(value, filled);
      filled += value.length;
      done += value.length;
      if (!hasFailed) self.postMessage({ loading: words, share: done / total });
    }
    return filled === size ? [name, bytes] : fail("the server sent something else");
  });
  return Object.fromEntries(await Promise.all(files));
}
