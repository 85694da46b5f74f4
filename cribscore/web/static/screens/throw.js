/** What to throw. */

import { cardsIn, optionIn, remember } from "../address.js";
import { captioned, cardRow, cardWords } from "../cards.js";
import { button, h, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { selectField } from "../fields.js";
import { picker } from "../picker.js";
import { gameOptions } from "../game_options.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string[]} keep
 * @property {string[]} discard
 * @property {number} points
 * @property {{hand: number, crib: number, pegging: number}} parts
 * @property {[string, string][]} chances
 * @property {string} behind
 * @property {[number, number][]} spread Each score of the keep, with its chance.
 * @property {[string, number, number][]} cuts Each rank, with the least and most that it makes.
 */

const AIMS = {
  plain: "The win",
  skunk: "Skunk counts 2",
  acc: "ACC points (2 or 3)",
  lurch: "Lurch counts 2",
};

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function throwScreen(screen, fields) {
  const where = gameOptions(fields, changed);
  const aim = selectField("Play for", AIMS, optionIn(fields, "aim", AIMS));
  const size = () => where.game().kept + where.game().thrown;
  const hand = picker(screen, {
    cards: cardsIn(fields, size()),
    size,
    starterLast: false,
    terms: () => ({ players: String(where.game().players), variant: where.game().variant }),
    changed: async () => (await changed(false)) && verdict.querySelector("h2")?.focus(),
  });
  const question = () => ({ cards: hand.text(), scoring: aim.input.value, ...where.question() });
  const verdict = h("div", { class: "grow", "aria-live": "polite" });
  const why = button("Why", () => reveal(result.place));
  const again = button("New hand", hand.clear);

  const result = screen.answers(
    async () => {
      if (!hand.isFull()) return null;
      return { asked: question(), ...(await ask("discard", question())) };
    },
    (answer) => {
      verdict.append(h("h2", { tabindex: "-1" }, "Throw ", cardWords(answer.options[0].discard)));
      why.hidden = false;
      return analysis(screen, answer, answer.asked);
    },
    () => {
      verdict.replaceChildren();
      why.hidden = true;
      screen.offer(hand.isFull() && row(verdict, why, again));
    },
  );

  /** @param {boolean} isTyping */
  function changed(isTyping) {
    hand.resize();
    const scoring = aim.input.value === "plain" ? "" : aim.input.value;
    if (hand.isFull()) remember({ cards: hand.text(), ...where.link(), aim: scoring }, isTyping);
    return isTyping ? result.renewAfterTyping() : result.renew();
  }

  aim.input.addEventListener("change", () => changed(false));
  result.renew();
  return h(
    "div",
    {},
    hand.slots,
    where.seat,
    hand.entry,
    where.scores,
    h("div", { class: "fields" }, where.terms, aim.element),
    result.place,
  );
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {{options: Option[], reasons: string, note: string}} answer
 * @param {Record<string, string | boolean>} position
 */
function analysis(screen, { options, reasons, note }, position) {
  const [best] = options;
  return [
    h(
      "section",
      { class: "panel good" },
      h("h2", { class: "unseen" }, "Why"),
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
        ["Throw", "Total", "Behind"].map((word) => h("span", {}, word)),
      ),
      options.map(throwDetails),
      h(
        "small",
        {},
        "The total is the hand, the crib and the pegging together, on average. Open a throw to see its cuts.",
      ),
    ),
    options.length > 1 && comparison(screen, options, position),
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
      cell("total", option.points.toFixed(2).replace("-", "−")),
      cell("behind", option.behind),
      h(
        "small",
        {},
        [...parts, ...chances].map((words) => h("span", {}, `${words} `)),
      ),
    ),
    h("p", {}, "Keep ", cardWords(option.keep), "."),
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
 * @param {import("../screen.js").Screen} screen
 * @param {Option[]} options
 * @param {Record<string, string | boolean>} position
 */
function comparison(screen, options, position) {
  const names = Object.fromEntries(
    options.map((option) => [option.name, cardWords(option.discard).textContent ?? ""]),
  );
  const [first, second] = ["This throw", "Against"].map((label, place) =>
    selectField(label, names, options[place].name),
  );
  const result = screen.answers(
    () => ask("compare", { ...position, first: first.input.value, second: second.input.value }),
    (/** @type {{table: string[][], reasons: string}} */ { table, reasons }) => {
      const rows = table.map((cells, line) =>
        h(
          "tr",
          {},
          cells.map((words, column) => h(line && column ? "td" : "th", {}, words)),
        ),
      );
      return [h("table", {}, rows), h("p", {}, reasons)];
    },
  );
  result.renew();
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Compare two"),
    h("div", { class: "row", change: () => result.renew() }, first.element, second.element),
    result.place,
  );
}

/** @param {number} points */
function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(2)}`;
}
