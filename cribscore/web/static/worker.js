/** Runs the library in Pyodide, off the page's thread. A table is fetched when first needed. */

/** @typedef {{engine: Record<string, number>, tables: Record<string, number>}} Config Sizes in bytes. */

const PACKAGES = "/packages";
/** @type {Promise<(request: string) => Promise<string>>} */
let ready;
// One question at a time, so that two never fetch the same table.
let queue = Promise.resolve();

self.addEventListener("message", ({ data }) => {
  if (data.config) ready = load(data.config);
  queue = queue
    .then(async () => {
      const answer = await ready;
      if (!data.config)
        self.postMessage({ number: data.number, reply: await answer(data.request) });
    })
    .catch(() => self.postMessage({ failed: true }));
});

/** @param {Config} config */
async function load(config) {
  const files = await download(config.engine, "Loading the engine. You can pick cards meanwhile.");
  const runtime = new URL("runtime/", import.meta.url).href;
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: runtime });
  for (const name of ["runtime/numpy.zip", "runtime/cribscore.zip"]) {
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
      const name = `tables/${JSON.parse(reply).table}.npz`;
      if (!(name in config.tables)) return reply;
      const table = await download({ [name]: config.tables[name] }, "Loading a table of strategy.");
      pyodide.FS.mkdirTree(`${PACKAGES}/cribscore/data/finishes`);
      pyodide.FS.writeFile(name.replace("tables", `${PACKAGES}/cribscore/data`), table[name]);
      self.postMessage({ loading: null });
    }
  };
}

/**
 * @param {Record<string, number>} sizes
 * @param {string} words What to tell the player meanwhile.
 */
async function download(sizes, words) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const files = Object.entries(sizes).map(async ([name, size]) => {
    const response = await fetch(name);
    if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, filled);
      filled += part.value.length;
      done += part.value.length;
      self.postMessage({ loading: words, share: done / total });
    }
    if (filled !== size) throw new Error(`${name} was cut short`);
    return [name, bytes];
  });
  return Object.fromEntries(await Promise.all(files));
}
