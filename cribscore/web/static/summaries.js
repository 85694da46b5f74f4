/** Each game is summed up once, in the background, and that is kept. */

import { isInProgress, withoutEarlierCopies } from "./data.js";
import { ask } from "./engine.js";
import { Unreachable } from "./notices.js";
import { commit, read, setting, settingChange } from "./store.js";

/**
 * @typedef {object} Summary From `cribscore/web/summaries.py`, with the game's date.
 * @property {string} date
 * @property {boolean} is_over
 * @property {boolean} [is_refused] Whether the game could not be read.
 * @property {string} game Its kind.
 * @property {string} opponent
 * @property {boolean} won
 * @property {boolean} is_skunk
 * @property {number} spread
 * @property {number | null} luck
 * @property {number} errors
 * @property {boolean} [is_replay]
 * @property {string} [first_cards]
 * @property {string} sort
 * @property {string} judged
 * @property {boolean} was_resigned
 * @property {object[]} mistakes
 * @property {Record<string, [number, number][]>} parts What was scored, and the expert's mean.
 * @property {{points: number, cards: string[]} | null} best
 */

// A summary that was kept in another form is worked out again.
const FORM = 3;

/** @param {import("./data.js").SavedGame} game */
function keptFor({ id, date }) {
  const kept = setting(`summary ${id}`);
  return kept?.date === date && kept.form === FORM ? /** @type {Summary} */ (kept) : null;
}

export function gamesToSumUp() {
  return read().games.filter((game) => !isInProgress(game) && !keptFor(game));
}

/** Those that make the record, the oldest first. A replay does not: its cards were known. */
export function finishedGames() {
  const finished = withoutEarlierCopies(read().games)
    .flatMap((game) => keptFor(game) ?? [])
    .filter(({ is_over }) => is_over);
  const seen = new Set();
  const games = finished.filter(({ is_replay, first_cards }) => {
    const isKnown = is_replay || (first_cards && seen.has(first_cards));
    seen.add(first_cards);
    return !isKnown;
  });
  return { games, replays: finished.length - games.length };
}

export function refusedGames() {
  return read().games.filter((game) => keptFor(game)?.is_refused);
}

let summing = Promise.resolve();

/**
 * The engine answers one question at a time, so this is for screens on which nothing is waiting.
 * @param {import("./screen.js").Screen} screen The work stops when it is left.
 * @param {() => unknown} [progressed]
 */
export function sumUp(screen, progressed) {
  // The last screen's work may finish a game meanwhile.
  summing = summing.then(progressed).then(() => sumUpEach(() => screen.isOpen, progressed));
}

/**
 * @param {() => boolean} isWanted
 * @param {() => unknown} [progressed]
 */
async function sumUpEach(isWanted, progressed) {
  for (const { id, date, record, written } of gamesToSumUp().reverse()) {
    if (!isWanted()) return;
    const summary = await ask("summary", { record, is_written: Boolean(written) }).catch((error) =>
      error instanceof Unreachable ? null : { is_over: false, is_refused: true },
    );
    if (!summary) return;
    await commit([settingChange(`summary ${id}`, { ...summary, date, form: FORM })]);
    progressed?.();
  }
}
