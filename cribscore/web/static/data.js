/** The form of the player's data, which docs/records.md describes. */

/**
 * @typedef {{id: string, date: string, kind: string, seed: string, right: boolean, lost: number, answer?: string, mistake?: string | null}} Attempt
 *   Those from version 1 have no answer, and no kind of mistake.
 * @typedef {{id: string, date: string, title: string, record: string, written?: boolean}} SavedGame
 * @typedef {{attempts: Attempt[], games: SavedGame[]}} Data
 */

const FORMAT = "cribscore-app";
const VERSION = 2;
export const LISTS = /** @type {const} */ (["attempts", "games"]);
const TEXTS = {
  attempts: ["id", "date", "kind", "seed"],
  games: ["id", "date", "title", "record"],
};
// Version 0.2 recorded counts of up to four digits.
const MOST_LOST = 10_000;

const LONGEST_SEED = 1000;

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
  if (data === undefined && text.includes(FORMAT)) throw new Error("is damaged");
  if (data?.format !== FORMAT) throw new Error("is not an export from this app");
  if (data.version > VERSION) throw new TooNew("is from a newer version of cribscore");
  const sound = soundParts(text);
  if (
    ![1, VERSION].includes(data.version) ||
    LISTS.some((list) => sound[list].length !== data[list]?.length)
  )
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
  const { date, right, lost, answer, mistake } = entry;
  if (![answer, mistake].every((text) => typeof (text ?? "") === "string")) return false;
  const isGraded = typeof right === "boolean" && Number.isFinite(lost) && lost >= 0;
  return !isNaN(Date.parse(date)) && (list === "games" || (isGraded && lost <= MOST_LOST));
}

/** @param {string} text */
export function parsed(text) {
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
  const { seed, deals, first_dealer, rules, starting_scores } = parsed(record) ?? {};
  const start = JSON.stringify([
    seed,
    first_dealer,
    rules?.target,
    starting_scores,
    deals?.[0]?.hands,
  ]);
  return Array.isArray(deals) ? [start, ...deals.flatMap((deal) => deal?.moves)] : [record];
}

/** For an imported copy of a game that went another way than the one here. @param {SavedGame} game */
export function forkId({ id, date }) {
  return `${id} ${date}`;
}

/**
 * Of the copies of a written game, such as one from before it was corrected, only the last counts.
 * @param {SavedGame[]} games The oldest first.
 */
export function withoutEarlierCopies(games) {
  const original = (/** @type {SavedGame} */ { id }) => id.split(" ")[0];
  const last = new Map(games.map((game) => [original(game), game]));
  return games.filter((game) => !game.written || last.get(original(game)) === game);
}

/** @param {string} text */
export function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** @param {SavedGame} game */
export function isInProgress({ written, title }) {
  return !written && title.endsWith(", unfinished");
}

/**
 * The first answer to each hand, which is the one that counts.
 * @param {Attempt[]} attempts The oldest first.
 */
export function firstAnswers(attempts) {
  const seen = new Set();
  return attempts.filter(
    ({ kind, seed }) => !seen.has(`${kind} ${seed}`) && seen.add(`${kind} ${seed}`),
  );
}

/**
 * The last answer to each hand, where that was wrong. The longest ago comes first.
 * @param {Attempt[]} attempts
 */
export function missedHands(attempts) {
  const last = new Map(attempts.map((one) => [`${one.kind} ${one.seed}`, one]));
  return attempts.filter(
    (one) =>
      !one.right && one.seed.length <= LONGEST_SEED && last.get(`${one.kind} ${one.seed}`) === one,
  );
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
