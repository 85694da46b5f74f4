/** What to throw. */

import { cardsIn, optionIn, remember } from "../address.js";
import { captioned, cardRow, cardWords } from "../cards.js";
import { focusHeading, h } from "../dom.js";
import { ask } from "../engine.js";
import { choice, form, numberField, selectField } from "../fields.js";
import { attempt } from "../notices.js";
import { picker } from "../picker.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string[]} keep
 * @property {string[]} discard
 * @property {number} points
 * @property {{hand: number, crib: number, pegging: number}} parts
 * @property {string} win
 * @property {[string, string][]} chances
 * @property {string} behind
 * @property {[number, number][]} spread Each score of the keep, with its chance.
 * @property {[string, number, number][]} cuts Each rank, with the least and most that it makes.
 */

export const CRIBS = { mine: "My crib", theirs: "Their crib" };
const AIMS = {
  plain: "The win",
  skunk: "Skunk counts 2",
  acc: "ACC points (2 or 3)",
  lurch: "Lurch counts 2",
};

/** @param {URLSearchParams} fields */
export function throwScreen(fields) {
  let crib = optionIn(fields, "crib", CRIBS);
  const mine = numberField("My score", fields.get("me") ?? "");
  const theirs = numberField("Their score", fields.get("them") ?? "");
  const aim = selectField("Play for", AIMS, optionIn(fields, "aim", AIMS));
  const result = h("div");
  const hand = picker({
    cards: cardsIn(fields, 6),
    size: () => 6,
    starterLast: false,
    changed: () => analyse(true),
  });

  function show() {
    const position = {
      cards: hand.cards().join("-"),
      own_crib: crib === "mine",
      my_score: mine.input.value,
      their_score: theirs.input.value,
      scoring: aim.input.value,
    };
    return attempt(result, async () => analysis(await ask("discard", position), position));
  }

  /** @param {boolean} takesFocus */
  async function analyse(takesFocus) {
    if (!hand.isFull()) return attempt(result, async () => null);
    remember({
      cards: hand.cards().join("-"),
      crib,
      me: mine.input.value,
      them: theirs.input.value,
      aim: aim.input.value === "plain" ? "" : aim.input.value,
    });
    if ((await show()) && takesFocus) focusHeading(result);
  }

  const score = form(
    () => analyse(false),
    h(
      "div",
      { class: "row", change: () => analyse(false) },
      mine.element,
      theirs.element,
      aim.element,
    ),
    h("button", { hidden: true }),
  );
  // A link that was opened is already in the history, however it was spelt.
  if (hand.isFull()) show();
  return h(
    "div",
    {},
    hand.slots,
    choice("Whose crib", CRIBS, crib, (value) => ((crib = value), analyse(false))),
    hand.entry,
    h(
      "div",
      { class: "row top" },
      h(
        "details",
        { class: "grow", open: ["me", "them", "aim"].some((name) => fields.has(name)) },
        h("summary", {}, "The score, if it matters"),
        score,
      ),
      hand.again,
    ),
    result,
  );
}

/**
 * @param {{options: Option[], reasons: string, note: string}} answer
 * @param {Record<string, string | boolean>} position
 */
function analysis({ options, reasons, note }, position) {
  const [best] = options;
  return [
    h(
      "section",
      { class: "panel good" },
      h("h2", {}, "Throw ", cardWords(best.discard)),
      h(
        "div",
        { class: "groups" },
        captioned("Keep", cardRow(best.keep)),
        captioned("Throw", cardRow(best.discard)),
      ),
      h("p", {}, reasons),
      note && h("small", {}, note),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Every throw"),
      h(
        "div",
        { class: "throws-head faint", "aria-hidden": "true" },
        ["Throw", "Points", "Win", "Behind"].map((word) => h("span", {}, word)),
      ),
      options.map(throwDetails),
      h(
        "small",
        {},
        "Points are the hand, the crib and the pegging together, on average. Open a throw to see its cuts.",
      ),
    ),
    options.length > 1 && comparison(options, position),
  ];
}

/** @param {Option} option */
function throwDetails(option) {
  /** @type {(label: string, words: string) => HTMLElement} */
  const cell = (label, words) => h("span", {}, h("span", { class: "unseen" }, ` ${label} `), words);
  const parts = Object.entries(option.parts).map(([part, points]) => `${part} ${signed(points)}`);
  const chances = option.chances.map(([name, chance]) => `${name.toLowerCase()} ${chance}`);
  const most = Math.max(...option.cuts.map(([, , high]) => high), 1);
  const likeliest = Math.max(...option.spread.map(([, chance]) => chance));
  return h(
    "details",
    { class: "throw" },
    h(
      "summary",
      {},
      h("b", {}, cardWords(option.discard)),
      cell("points", option.points.toFixed(2)),
      cell("wins", option.win),
      cell("behind", option.behind),
    ),
    h("p", {}, "Keep ", cardWords(option.keep), `: ${[...parts, ...chances].join(", ")}.`),
    h("h3", {}, "The hand with each cut"),
    bars(
      option.cuts.map(([rank, low, high]) => [
        rank,
        low === high ? String(low) : `${low}+`,
        low / most,
      ]),
    ),
    option.cuts.some(([, low, high]) => low < high) &&
      h("small", {}, "A + means that the right suit makes more."),
    h("h3", {}, "How often the hand makes each score"),
    bars(
      option.spread.map(([points, chance]) => [
        String(points),
        `${Math.round(100 * chance)}%`,
        chance / likeliest,
      ]),
    ),
  );
}

/** @param {[string, string, number][]} columns What each is, its figure, and its height from 0 to 1. */
function bars(columns) {
  const label = columns.map(([name, figure]) => `${name}: ${figure}`).join(", ");
  const drawn = columns.map(([name, figure, height]) =>
    h("div", {}, figure, h("i", { style: `height: ${44 * height}px` }), h("b", {}, name)),
  );
  return h("div", { class: "bars", role: "img", "aria-label": label }, drawn);
}

/**
 * @param {Option[]} options
 * @param {Record<string, string | boolean>} position
 */
function comparison(options, position) {
  const names = Object.fromEntries(
    options.map((option) => [option.name, cardWords(option.discard).textContent ?? ""]),
  );
  const [first, second] = ["This throw", "Against"].map((label, place) =>
    selectField(label, names, options[place].name),
  );
  const place = h("div", { "aria-live": "polite" });
  const compare = () =>
    attempt(place, async () => {
      /** @type {{table: string[][], reasons: string}} */
      const { table, reasons } = await ask("compare", {
        ...position,
        first: first.input.value,
        second: second.input.value,
      });
      const rows = table.map((cells, row) =>
        h(
          "tr",
          {},
          cells.map((words, column) => h(row && column ? "td" : "th", {}, words)),
        ),
      );
      return [h("table", {}, rows), h("p", {}, reasons)];
    });
  compare();
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Compare two"),
    h("div", { class: "row", change: compare }, first.element, second.element),
    place,
  );
}

/** @param {number} points */
function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(2)}`;
}
