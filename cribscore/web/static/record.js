/** The player's record in games. */

import { cardRow } from "./cards.js";
import { chart, mean } from "./chart.js";
import { h } from "./dom.js";

/** @typedef {import("./summaries.js").Summary} Summary */

const PARTS = { hand: "Hand", crib: "Your crib", pegging: "Pegging, less theirs" };

/** @param {Summary[]} games Finished ones. */
export function recordPanels(games) {
  if (!games.length) return [];
  const kinds = groupsOf(games, "game").map(([kind, some]) => kindPanel(kind, some));
  return [...kinds, errorsAndLuck(games)];
}

/**
 * @param {Summary[]} games
 * @param {"game" | "opponent"} key
 * @returns {[string, Summary[]][]}
 */
function groupsOf(games, key) {
  const names = [...new Set(games.map((game) => game[key]))];
  return names.map((name) => [name, games.filter((game) => game[key] === name)]);
}

/**
 * @param {string} kind
 * @param {Summary[]} games
 */
function kindPanel(kind, games) {
  const results = groupsOf(games, "opponent").map(([name, own]) => {
    const [won, lost] = [true, false].map((result) => own.filter((game) => game.won === result));
    const skunks = [won, lost].map((some) => some.filter(({ is_skunk }) => is_skunk).length);
    const spread = own.reduce((sum, game) => sum + game.spread, 0);
    return [name, won.length, lost.length, skunks.join("–"), spread > 0 ? `+${spread}` : spread];
  });
  const means = Object.entries(PARTS).flatMap(([part, name]) => {
    const pairs = games.flatMap(({ parts }) => parts[part]);
    const both = [0, 1].map((who) =>
      mean(pairs.map((pair) => pair[who]))
        .toFixed(1)
        .replace("-0.0", "0.0"),
    );
    return pairs.length ? [[name, ...both]] : [];
  });
  const [best] = games.flatMap((game) => game.best ?? []).sort((a, b) => b.points - a.points);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, `Your games: ${kind}`),
    table(["Against", "Won", "Lost", "Skunks", "Spread"], results),
    h("small", {}, "Under Skunks, your wins come first and your losses second."),
    means.length > 0 && [
      h("h3", {}, "Points a deal"),
      table(["Part", "You", "Expert"], means),
      h("small", {}, "The expert's figures are what it would average with your cards."),
    ],
    best && [
      h("h3", {}, `Your best hand: ${best.points}`),
      cardRow(best.cards.slice(0, -1), best.cards.at(-1)),
    ],
  );
}

/** @param {Summary[]} games */
function errorsAndLuck(games) {
  const errors = games.map(({ date, errors }) => ({ date, value: 100 * errors }));
  const luck = games.flatMap(({ date, luck }) =>
    luck === null ? [] : { date, value: 100 * luck },
  );
  const [lost, gained] = [errors, luck].map((points) => mean(points.map(({ value }) => value)));
  const change = `${Math.abs(gained).toFixed(1)}%`;
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Errors and luck"),
    h(
      "p",
      {},
      `In an average game, your errors have taken ${lost.toFixed(1)}% off your chance of winning. That includes miscounts, and any chance that you gave up by resigning.`,
    ),
    chart("Errors in each game", errors, "a game", "%"),
    luck.length > 0 && [
      h(
        "p",
        {},
        `In an average game, luck ${gained < 0 ? `has taken ${change} off` : `has added ${change} to`} your chance of winning.`,
      ),
      chart("Luck in each game", luck, "a game", "%"),
    ],
  );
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
