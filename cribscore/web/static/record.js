/** The player's record in games. Each game is summed up once, in the background, and that is kept. */

import { cardRow } from "./cards.js";
import { chart, mean } from "./chart.js";
import { isInProgress } from "./data.js";
import { h } from "./dom.js";
import { ask } from "./engine.js";
import { Unreachable } from "./notices.js";
import { commit, read, setting, settingChange } from "./store.js";

/**
 * @typedef {object} Summary From `cribscore/web/summaries.py`, with the game's date.
 * @property {string} date
 * @property {boolean} is_over
 * @property {string} opponent
 * @property {boolean} won
 * @property {boolean} is_skunk
 * @property {number} spread
 * @property {number | null} luck
 * @property {number} errors
 * @property {Record<string, number>} [mistakes] The chance of winning lost, by kind.
 * @property {Record<string, [number, number][]>} parts What was scored, and the expert's mean.
 * @property {{points: number, cards: string[]} | null} best
 */

const PARTS = { hand: "Hand", crib: "Your crib", pegging: "Pegging, less theirs" };

/** @param {import("./data.js").SavedGame} game */
function keptFor({ id, date }) {
  const kept = setting(`summary ${id}`);
  return kept?.date === date ? /** @type {Summary} */ (kept) : null;
}

export function gamesToSumUp() {
  return read().games.filter((game) => !isInProgress(game) && !keptFor(game));
}

/** The oldest first. */
export function summaries() {
  return read().games.flatMap((game) => keptFor(game) ?? []);
}

let summing = Promise.resolve();

/**
 * The engine answers one question at a time, so this is for screens on which nothing is waiting.
 * @param {import("./screen.js").Screen} screen The work stops when it is left.
 * @param {() => unknown} [progressed]
 */
export function sumUp(screen, progressed) {
  summing = summing.then(() => sumUpEach(() => screen.isOpen, progressed));
}

/**
 * @param {() => boolean} isWanted
 * @param {() => unknown} [progressed]
 */
async function sumUpEach(isWanted, progressed) {
  for (const { id, date, record, written } of gamesToSumUp().reverse()) {
    if (!isWanted()) return;
    const summary = await ask("summary", { record, is_written: Boolean(written) }).catch((error) =>
      error instanceof Unreachable ? null : { is_over: false },
    );
    if (!summary) return;
    await commit([settingChange(`summary ${id}`, { ...summary, date })]);
    progressed?.();
  }
}

/** @param {Summary[]} games Finished ones. */
export function recordPanels(games) {
  if (!games.length) return [];
  const results = [...new Set(games.map(({ opponent }) => opponent))].map((name) => {
    const own = games.filter(({ opponent }) => opponent === name);
    const [won, lost] = [true, false].map((result) => own.filter((game) => game.won === result));
    const skunks = [won, lost].map((some) => some.filter(({ is_skunk }) => is_skunk).length);
    const spread = own.reduce((sum, game) => sum + game.spread, 0);
    return [name, won.length, lost.length, skunks.join("–"), spread > 0 ? `+${spread}` : spread];
  });
  const means = Object.entries(PARTS).flatMap(([part, name]) => {
    const pairs = games.flatMap(({ parts }) => parts[part]);
    const both = [0, 1].map((who) => mean(pairs.map((pair) => pair[who])).toFixed(1));
    return pairs.length ? [[name, ...both]] : [];
  });
  const [best] = games.flatMap((game) => game.best ?? []).sort((a, b) => b.points - a.points);
  return [
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Your games"),
      table(["Against", "Won", "Lost", "Skunks", "Spread"], results),
      means.length > 0 && [
        h("h3", {}, "Points a deal"),
        table(["Part", "You", "Expert"], means),
        h(
          "small",
          {},
          "The expert's are what it would average from the cards that you were dealt.",
        ),
      ],
      best && [
        h("h3", {}, `Your best hand: ${best.points}`),
        cardRow(best.cards.slice(0, -1), best.cards.at(-1)),
      ],
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Errors and luck"),
      trend(
        "Errors",
        games.map(({ date, errors }) => ({ date, value: 100 * errors })),
      ),
      trend(
        "Luck",
        games.flatMap(({ date, luck }) => (luck === null ? [] : { date, value: 100 * luck })),
      ),
      h("small", {}, "Each dot is a game, in points of the chance of winning it."),
    ),
  ];
}

/**
 * @param {string} title
 * @param {{date: string, value: number}[]} points
 */
function trend(title, points) {
  if (!points.length) return [];
  const average = mean(points.map(({ value }) => value)).toFixed(1);
  return [h("h3", {}, `${title}: ${average} a game`), chart(`${title} in each game`, points)];
}

/**
 * @param {string[]} headings
 * @param {(string | number)[][]} rows
 */
function table(headings, rows) {
  /** @param {"th" | "td"} tag @param {(string | number)[]} cells */
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, String(cell))),
    );
  return h(
    "table",
    {},
    line("th", headings),
    rows.map((cells) => line("td", cells)),
  );
}
