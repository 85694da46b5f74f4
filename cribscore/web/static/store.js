/**
 * Answers, games and settings on this device. Each change is one transaction of the browser's
 * database, so tabs cannot undo each other's. A copy in memory makes reading immediate.
 */

import { LISTS, byDate, forkId, goesOnFrom } from "./data.js";
import { notice } from "./notices.js";

/**
 * @typedef {import("./data.js").Data} Data
 * @typedef {"attempts" | "games" | "settings"} Shelf
 * @typedef {object} Change
 * @property {Shelf} shelf
 * @property {string} id
 * @property {object | null} entry Null deletes it.
 * @property {(stored: any) => boolean} [when] It is made only if this holds of what is there now.
 */

/** @type {Shelf[]} */
const SHELVES = [...LISTS, "settings"];
/** @type {Record<Shelf, Map<string, any>>} */
const copy = { attempts: new Map(), games: new Map(), settings: new Map() };
const otherTabs = new BroadcastChannel("cribscore");
const changes = new EventTarget();
/** @type {IDBDatabase | null} Null until it is opened, and after the browser has dropped it. */
let database = null;
let isTakenOver = false;
/** @type {Change[]} Made in memory while storage was failing, and to be stored when it mends. */
let unsaved = [];

export async function open() {
  try {
    await withDatabase(refresh);
  } catch (error) {
    isTakenOver = error instanceof DOMException && error.name === "VersionError";
    warn(isTakenOver ? "Your data is from a newer version." : "This browser blocks storage.");
  }
  otherTabs.onmessage = () => withDatabase(refresh).then(announce, () => "It is tried again.");
}

/**
 * A browser may drop the connection at any time, as iOS does to a tab in the background. So work
 * that fails is tried once more on a new one.
 * @template Result
 * @param {(opened: IDBDatabase) => Promise<Result>} work
 */
async function withDatabase(work) {
  try {
    return await work(await connection());
  } catch {
    database?.close();
    database = null;
    return work(await connection());
  }
}

async function connection() {
  if (database) return database;
  const request = indexedDB.open("cribscore", 1);
  request.onupgradeneeded = () =>
    SHELVES.forEach((shelf) => request.result.createObjectStore(shelf, { keyPath: "id" }));
  const opened = await outcome(request);
  opened.onversionchange = () => {
    opened.close();
    isTakenOver = true;
    warn("A newer version has taken over your data.");
  };
  return (database = opened);
}

/** Whether every change so far is on the device, and not only in memory. */
export function isAllStored() {
  return !unsaved.length;
}

/** @returns {Data} The oldest first. */
export function read() {
  const [attempts, games] = LISTS.map((list) => [...copy[list].values()].sort(byDate));
  return { attempts, games };
}

/**
 * @param {string} id
 * @returns {import("./data.js").SavedGame | undefined}
 */
export function savedGame(id) {
  return copy.games.get(id);
}

/** @param {string} id */
export function setting(id) {
  return copy.settings.get(id)?.value;
}

/**
 * @param {string} id
 * @param {unknown} value Null deletes the setting.
 * @returns {Change}
 */
export function settingChange(id, value) {
  return { shelf: "settings", id, entry: value === null ? null : { id, value } };
}

/**
 * @param {() => unknown} changed
 * @param {AbortSignal} signal
 */
export function onChange(changed, signal) {
  changes.addEventListener("change", changed, { signal });
}

export function announce() {
  changes.dispatchEvent(new Event("change"));
}

/**
 * An answer is recorded once, however often it is sent.
 * @param {import("./data.js").Attempt} entry
 */
export async function record(entry) {
  const made = await commit([{ shelf: "attempts", id: entry.id, entry, when: (old) => !old }]);
  return made.length > 0;
}

/**
 * @param {Omit<import("./data.js").SavedGame, "date">} game
 * @param {string} [follows] The record that this one goes on from.
 * @returns {Promise<boolean>} False if another tab has gone on from there first.
 */
export async function save(game, follows) {
  const entry = { ...game, date: new Date().toISOString() };
  const when = (/** @type {any} */ old) => !old || old.record === follows;
  return (await commit([{ shelf: "games", id: game.id, entry, when }])).length > 0;
}

/**
 * The changes that add other data to what is here, and lose nothing of either.
 * @param {Data} data
 * @returns {Change[]}
 */
export function additions({ attempts, games }) {
  /** @type {Change[]} Of two answers to one daily hand, the first is the true one. */
  const changes = attempts.map(notAfterNow).map((entry) => ({
    shelf: "attempts",
    id: entry.id,
    entry,
    when: (old) => !old || byDate(entry, old) < 0,
  }));
  for (const game of games) {
    const here = savedGame(game.id);
    // Two copies that went different ways are two games.
    const hasForked = here && !goesOnFrom(game, here) && !goesOnFrom(here, game);
    const entry = hasForked ? { ...game, id: forkId(game) } : game;
    const when = (/** @type {any} */ old) =>
      !old || (goesOnFrom(entry, old) && !goesOnFrom(old, entry));
    changes.push({ shelf: "games", id: entry.id, entry, when });
  }
  return changes;
}

/**
 * An answer from a device with a wrong clock would stay the latest, whatever came after it.
 * @param {import("./data.js").Attempt} entry
 */
function notAfterNow(entry) {
  return Date.parse(entry.date) > Date.now() ? { ...entry, date: new Date().toISOString() } : entry;
}

/**
 * Make all the changes, or none.
 * @param {Change[]} wanted
 * @returns {Promise<Change[]>} Those that were made.
 */
export async function commit(wanted) {
  if (!isTakenOver) {
    const all = [...unsaved, ...wanted];
    try {
      const made = await withDatabase((opened) => transact(opened, all));
      unsaved = unsaved.filter((change) => !all.includes(change));
      notice("storage", null);
      if (made.length < all.length) await withDatabase(refresh);
      else made.forEach(applyToCopy);
      if (made.length) otherTabs.postMessage("changed");
      return made.filter((change) => wanted.includes(change));
    } catch {
      warn(
        database ? "This browser's storage is full or blocked." : "This browser blocks storage.",
      );
    }
  }
  const made = wanted.filter((change) => {
    const isDue = change.when?.(copy[change.shelf].get(change.id)) ?? true;
    if (isDue) applyToCopy(change);
    return isDue;
  });
  unsaved.push(...made);
  return made;
}

/**
 * @param {IDBDatabase} opened
 * @param {Change[]} wanted
 */
async function transact(opened, wanted) {
  const transaction = opened.transaction(SHELVES, "readwrite");
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  const made = [];
  try {
    for (const change of wanted) {
      const shelf = transaction.objectStore(change.shelf);
      if (change.when && !change.when(await outcome(shelf.get(change.id)))) continue;
      if (change.entry) shelf.put(change.entry);
      else shelf.delete(change.id);
      made.push(change);
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  if ((await ended).type === "abort") throw transaction.error;
  return made;
}

/** @param {Change} change */
function applyToCopy({ shelf, id, entry }) {
  if (entry) copy[shelf].set(id, entry);
  else copy[shelf].delete(id);
}

/** @param {IDBDatabase} opened */
async function refresh(opened) {
  const transaction = opened.transaction(SHELVES);
  const all = SHELVES.map((shelf) => outcome(transaction.objectStore(shelf).getAll()));
  for (const [place, entries] of (await Promise.all(all)).entries())
    copy[SHELVES[place]] = new Map(entries.map((entry) => [entry.id, entry]));
  unsaved.forEach(applyToCopy);
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} why */
function warn(why) {
  notice("storage", `${why} Export from Progress to keep what you do before you close this page.`);
}
