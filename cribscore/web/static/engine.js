/** Puts questions to the Python library: on the local server, or in a worker on this device. */

import { keepForOffline } from "./keeping.js";
import { Unreachable, loading, notice } from "./notices.js";
import { awaitServiceWorker, lookForUpdate } from "./updates.js";

/**
 * @typedef {(request: string) => Promise<string>} Transport
 * @typedef {Record<string, import("./keeping.js").File>} Files By name.
 * @typedef {{transport: string, manual?: string, engine?: Files, tables?: Files}} Config
 */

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
 * @param {Record<string, unknown>} fields
 * @returns {Promise<any>} What `cribscore/web/api.py` answers. An error in a written game has its
 *   `line`.
 */
export async function ask(question, fields) {
  const send = await start();
  const reply = JSON.parse(await send(JSON.stringify({ ask: question, ...fields })));
  if ("error" in reply) throw Object.assign(new Error(reply.error), { line: reply.line });
  return reply.answer;
}

/** @returns {Promise<Config>} */
export async function configuration() {
  return JSON.parse(await fetchText("config.json", {}, "The app could not be loaded."));
}

/** @returns {Promise<Transport>} */
async function connect() {
  const config = await configuration();
  if (config.transport === "server") {
    const headers = { "Content-Type": "application/json" };
    const stopped =
      "The server has stopped. Run cribscore web again. Until then, you can see your progress and export your data.";
    /** @type {Transport} */
    const send = (body) => fetchText("api", { method: "POST", body, headers }, stopped);
    navigator.serviceWorker?.register("shell.js").catch(() => "The browser forbids it.");
    await send("{}").then(
      () => notice("server", null),
      (error) => {
        notice("server", error.message);
        throw error;
      },
    );
    return send;
  }
  await awaitServiceWorker();
  return inWorker(config);
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {string} failure
 */
async function fetchText(address, options, failure) {
  const response = await fetch(address, options).catch(() => null);
  if (!response) throw new Unreachable(failure);
  if (!response.ok) throw new Unreachable(`The server answered ${response.status} for ${address}.`);
  return response.text();
}

/**
 * @param {Config} config
 * @returns {Transport}
 */
function inWorker(config) {
  const worker = new Worker("worker.js", { type: "module" });
  /** @type {Map<number, {resolve: (reply: string) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let sent = 0;

  /**
   * @param {string} why
   * @param {number[]} numbers
   */
  function refuse(why, numbers) {
    loading(null);
    lookForUpdate(); // A new release may have taken the file away.
    for (const number of numbers) waiting.get(number)?.reject(new Unreachable(why));
    for (const number of numbers) waiting.delete(number);
  }

  // A module that failed to load stays failed in its worker, so the next try gets a new one.
  /** @param {string} why */
  function giveUp(why) {
    worker.terminate();
    transport = null;
    refuse(why, [...waiting.keys()]);
  }

  worker.addEventListener("error", ({ message }) =>
    giveUp(`The engine could not start: ${message ?? "its script did not load"}.`),
  );
  worker.addEventListener("message", ({ data }) => {
    if ("loading" in data) loading(data.loading, data.share);
    else if (data.isFatal) giveUp(data.failed);
    else if (data.failed) refuse(data.failed, [data.number]);
    else {
      waiting.get(data.number)?.resolve(data.reply);
      waiting.delete(data.number);
      // The tables that a question needs come first, and then all the others.
      if (!waiting.size) keepForOffline(Object.values({ ...config.engine, ...config.tables }));
    }
  });
  worker.postMessage({ config });
  return (request) =>
    new Promise((resolve, reject) => {
      waiting.set(++sent, { resolve, reject });
      worker.postMessage({ number: sent, request });
    });
}
