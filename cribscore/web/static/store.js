/** Progress and games on this device, in the form that docs/records.md describes. */

import { notice } from "./notices.js";

/**
 * @typedef {{id: string, date: string, kind: string, seed: string, right: boolean, lost: number}} Attempt
 * @typedef {{id: string, date: string, title: string, record: string}} SavedGame
 * @typedef {{format: string, version: number, attempts: Attempt[], games: SavedGame[]}} Data
 */

const KEY = "cribscore";
const FORMAT = "cribscore-app";
const VERSION = 1;
const SHAPES = {
  attempts: {
    id: "string",
    date: "string",
    kind: "string",
    seed: "string",
    right: "boolean",
    lost: "number",
  },
  games: { id: "string", date: "string", title: "string", record: "string" },
};
const EXPORT =
  "What you do now is kept only until you close this page, unless you export it from Progress.";

/** @type {Data | null} Used once the device's storage has failed. */
let unsaved = null;

/** @returns {Data} */
export function read() {
  if (unsaved) return unsaved;
  let text;
  try {
    text = localStorage.getItem(KEY);
  } catch {
    return workInMemory("This browser blocks storage.");
  }
  try {
    return text === null ? empty() : parse(text);
  } catch (error) {
    return workInMemory(
      `Your saved data is left as it is, but cannot be used. ${/** @type {Error} */ (error).message}`,
    );
  }
}

/**
 * Change the data. It is read afresh, so that another tab's changes are kept.
 * @param {(data: Data) => unknown} change
 */
export function update(change) {
  const data = read();
  change(data);
  if (unsaved) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(data));
  } catch {
    workInMemory("This browser's storage is full or blocked.", data);
  }
}

/**
 * Add an exported file's contents to what is here. Of two copies of a game, the later is kept.
 * @param {string} text
 */
export function merge(text) {
  const other = parse(text);
  /**
   * @template {{id: string, date: string}} Entry
   * @param {Entry[]} entries
   */
  const distinct = (entries) => {
    const inOrder = entries.sort(
      (first, second) => Date.parse(first.date) - Date.parse(second.date),
    );
    return [...new Map(inOrder.map((entry) => [entry.id, entry])).values()];
  };
  update((data) => {
    data.attempts = distinct([...other.attempts, ...data.attempts]);
    data.games = distinct([...other.games, ...data.games]);
  });
  return other;
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/**
 * @param {string} text
 * @returns {Data}
 */
function parse(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error("It is damaged: it is not JSON.");
  }
  if (data?.format !== FORMAT) throw new Error("It is not an export from this app.");
  if (data.version > VERSION) throw new Error("It is from a newer version of cribscore.");
  for (const [list, shape] of Object.entries(SHAPES)) {
    /** @param {any} entry */
    const isSound = (entry) =>
      Object.entries(shape).every(([key, type]) => typeof entry?.[key] === type) &&
      !isNaN(Date.parse(entry.date));
    if (data.version !== VERSION || !Array.isArray(data[list]) || !data[list].every(isSound)) {
      throw new Error(`It is damaged: its ${list} cannot be read.`);
    }
  }
  return data;
}

/** @returns {Data} */
function empty() {
  return { format: FORMAT, version: VERSION, attempts: [], games: [] };
}

/** @param {string} why */
function workInMemory(why, data = empty()) {
  notice("storage", `${why} ${EXPORT}`);
  return (unsaved = data);
}
