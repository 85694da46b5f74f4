/** Puts questions to the Python library: on the local server, or in a worker on this device. */

import { Unreachable, notice } from "./notices.js";

/** @typedef {(request: string) => Promise<string>} Transport */

/** @type {Promise<Transport> | null} */
let transport = null;

/** Begin to load the library, so that it is ready by the time that cards have been picked. */
export function start() {
  transport ??= connect().catch((error) => {
    transport = null;
    throw error;
  });
  return transport;
}

/**
 * @param {string} question
 * @param {Record<string, string | boolean>} fields
 * @returns {Promise<any>} What `cribscore/web/api.py` answers.
 */
export async function ask(question, fields) {
  const send = await start();
  const reply = JSON.parse(await send(JSON.stringify({ ask: question, ...fields })));
  if ("error" in reply) throw new Error(reply.error);
  return reply.answer;
}

/** @returns {Promise<Transport>} */
async function connect() {
  const config = JSON.parse(await fetchText("config.json", {}, "The app could not be loaded."));
  if (config.transport === "server") {
    const stopped = "The server has stopped. Run cribscore web again.";
    return (body) =>
      fetchText(
        "api",
        { method: "POST", body, headers: { "Content-Type": "application/json" } },
        stopped,
      );
  }
  if (config.transport !== "pyodide") {
    throw new Error(
      "This copy of the site was built without the app's engine. Install cribscore, and run: cribscore web",
    );
  }
  await keepForOffline();
  return inWorker(config);
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {string} failure
 */
async function fetchText(address, options, failure) {
  const text = await fetch(address, options)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (text === null) throw new Unreachable(failure);
  return text;
}

/** The service worker must be in charge before the large files come, or it would not keep them. */
async function keepForOffline() {
  try {
    const workers = navigator.serviceWorker;
    const inCharge = new Promise((resolve) =>
      workers.addEventListener("controllerchange", resolve),
    );
    const registered = workers.register("offline.js");
    if (workers.controller) registered.catch(() => "It is offline, and has what it needs.");
    else
      await Promise.race([
        registered.then(() => inCharge),
        new Promise((resolve) => setTimeout(resolve, 4000)),
      ]);
  } catch {
    // Without a service worker, the app still runs online.
  }
}

/**
 * @param {object} config
 * @returns {Transport}
 */
function inWorker(config) {
  const worker = new Worker("worker.js", { type: "module" });
  /** @type {Map<number, {resolve: (reply: string) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let sent = 0;

  // A module that failed to load stays failed in its worker, so the next try gets a new one.
  function fail() {
    worker.terminate();
    transport = null;
    notice("loading", null);
    for (const { reject } of waiting.values())
      reject(new Unreachable("A download failed. Check your connection."));
  }

  worker.addEventListener("error", fail);
  worker.addEventListener("message", ({ data }) => {
    if (data.failed) fail();
    else if ("loading" in data) notice("loading", data.loading, data.share);
    else {
      waiting.get(data.number)?.resolve(data.reply);
      waiting.delete(data.number);
    }
  });
  worker.postMessage({ config });
  return (request) =>
    new Promise((resolve, reject) => {
      waiting.set(++sent, { resolve, reject });
      worker.postMessage({ number: sent, request });
    });
}
