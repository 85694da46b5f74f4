/** The form of the player's data, which docs/records.md describes. */

/**
 * @typedef {{id: string, date: string, kind: string, seed: string, right: boolean, lost: number}} Attempt
 * @typedef {{id: string, date: string, title: string, record: string, written?: boolean}} SavedGame
 * @typedef {{attempts: Attempt[], games: SavedGame[]}} Data
 */

const FORMAT = "cribscore-app";
const VERSION = 1;
export const LISTS = /** @type {const} */ (["attempts", "games"]);
const TEXTS = {
  attempts: ["id", "date", "kind", "seed"],
  games: ["id", "date", "title", "record"],
};
// Version 0.2 recorded counts of up to four digits.
const MOST_LOST = 10_000;

export class TooNew extends Error {}

/** @param {Data} data */
export function toText({ attempts, games }) {
  return JSON.stringify({ format: FORMAT, version: VERSION, attempts, games });
}

/**
 * @param {string} text
 * @returns {Data} All of it, or an error says why not, as the end of a sentence.
 */
export function fromText(text) {
  const data = parsed(text);
  if (data?.format === "cribscore-game") throw new Error("is a single game, which Play opens");
  if (data === undefined && text.includes(FORMAT)) throw new Error("is damaged");
  if (data?.format !== FORMAT) throw new Error("is not an export from this app");
  if (data.version > VERSION) throw new TooNew("is from a newer version of cribscore");
  const sound = soundParts(text);
  if (data.version !== VERSION || LISTS.some((list) => sound[list].length !== data[list]?.length))
    throw new Error("is damaged");
  return sound;
}

/**
 * @param {string} text
 * @returns {Data} Whatever can be read.
 */
export function soundParts(text) {
  const data = parsed(text);
  const [attempts, games] = LISTS.map((list) =>
    (Array.isArray(data?.[list]) ? data[list] : []).filter((entry) => isSound(list, entry)),
  );
  return { attempts, games };
}

/**
 * @param {"attempts" | "games"} list
 * @param {any} entry
 */
function isSound(list, entry) {
  if (!TEXTS[list].every((key) => typeof entry?.[key] === "string")) return false;
  const { date, right, lost } = entry;
  const isGraded = typeof right === "boolean" && Number.isFinite(lost) && lost >= 0;
  return !isNaN(Date.parse(date)) && (list === "games" || (isGraded && lost <= MOST_LOST));
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {{date: string}} first
 * @param {{date: string}} second
 */
export function byDate(first, second) {
  return Date.parse(first.date) - Date.parse(second.date);
}

/**
 * Whether one copy of a game has every move of another, in order.
 * @param {SavedGame} game
 * @param {SavedGame} earlier
 */
export function goesOnFrom(game, earlier) {
  const steps = stepsOf(game);
  return stepsOf(earlier).every((step, place) => step === steps[place]);
}

/** @param {SavedGame} game */
function stepsOf({ record, written }) {
  if (written) return linesOf(record);
  const { seed, deals } = parsed(record) ?? {};
  return Array.isArray(deals) ? [seed, ...deals.flatMap((deal) => deal?.moves)] : [record];
}

/** @param {string} text */
export function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
