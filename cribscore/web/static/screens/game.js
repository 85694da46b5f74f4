/** One game against a bot. Its record is saved after every move. */

import { cardRow } from "../cards.js";
import { button, fill, focusHeading, h, reportElement } from "../dom.js";
import { ask } from "../engine.js";
import { pointsForm } from "../fields.js";
import { download } from "../files.js";
import { attempt } from "../notices.js";
import { handToPick, tableTop } from "../position.js";
import { read, update } from "../store.js";

/**
 * @typedef {object} State
 * @property {string} record
 * @property {string[]} names
 * @property {string} board SVG that the library drew and escaped.
 * @property {import("../position.js").Position} position
 * @property {string[]} log What has happened in the deal on show.
 * @property {{title: string, cards: string[], points: number, aloud: string}[]} shows
 * @property {boolean} is_between_deals
 * @property {boolean} can_undo
 * @property {boolean} can_review
 * @property {string} result
 */

const LATEST_LINES = 3;

/**
 * @param {string} id
 * @param {State} state
 */
export function save(id, { record, names, position, result }) {
  const title =
    result || `${names[0]} ${position.scores[0]}, ${names[1]} ${position.scores[1]}, unfinished`;
  update(
    (data) =>
      (data.games = [
        ...data.games.filter((game) => game.id !== id),
        { id, date: new Date().toISOString(), title, record },
      ]),
  );
}

/** @param {() => string} record It is asked for at the click, as the game may have moved on. */
export function downloadButton(record) {
  return button("Download", () => download("cribbage-game.json", record()));
}

/** @param {import("../store.js").SavedGame} saved */
export function gameTable({ id, record }) {
  const table = h("div");
  const aside = h("div", { "aria-live": "polite" });
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  /** @type {string[]} */
  let told = [];

  /** @param {Record<string, string | boolean>} action */
  function move(action) {
    if (aside.hasAttribute("aria-busy")) return;
    attempt(aside, async () => {
      // If another tab has played on, its game is shown, and this move is not made.
      const stored = read().games.find((game) => game.id === id)?.record ?? record;
      /** @type {State} */
      const state = await ask(
        "move",
        stored === record ? { record, ...action } : { record: stored },
      );
      if (state.record !== stored) save(id, state);
      record = state.record;
      spoken.textContent = state.log.filter((line, number) => line !== told[number]).join(" ");
      told = state.log;
      draw(state, state.is_between_deals && !action.undo);
    });
  }

  /**
   * @param {State} state
   * @param {boolean} showsLastDeal
   */
  function draw(state, showsLastDeal) {
    const { position } = state;
    const board = h("div", { class: "board" });
    board.innerHTML = state.board;
    const hasLog = showsLastDeal || !state.is_between_deals;
    const undo = button("Undo", () => move({ undo: true }), { disabled: !state.can_undo });
    const tools = h("div", { class: "row" }, undo);
    const turn = h("div");
    if (showsLastDeal) {
      fill(turn, shows(state));
      tools.prepend(button("Next deal", () => draw(state, false), { main: true }));
    } else if (position.phase === "over") {
      fill(turn, h("section", { class: "panel good" }, h("h2", {}, state.result)), shows(state));
      if (state.can_review)
        tools.prepend(
          button(
            "Review",
            () => attempt(aside, async () => reportElement(await ask("review", { record }))),
            { main: true },
          ),
        );
    } else if (position.phase === "count") {
      fill(
        turn,
        claiming(position, (claim) => move({ claim })),
        shows(state),
      );
    } else {
      const hand = handToPick(position, (cards) => move({ cards: cards.join(" ") }));
      const hint = async () => {
        const answer = await ask("hint", { record });
        hand.mark(answer.cards);
        return h("p", { class: "panel" }, answer.words);
      };
      fill(turn, position.phase === "play" && tableTop(position), hand.prompt, hand.cards);
      tools.prepend(
        ...(hand.confirm ? [hand.confirm] : []),
        button("Hint", () => aside.hasAttribute("aria-busy") || attempt(aside, hint)),
      );
    }
    const scores = state.names.map((name, seat) =>
      h("span", {}, `${name} `, h("b", {}, String(position.scores[seat]))),
    );
    fill(
      table,
      h("p", { class: "scores" }, scores),
      board,
      hasLog && lines(state.log.slice(-LATEST_LINES)),
      turn,
      tools,
    );
    fill(
      more,
      h("summary", {}, "This deal, and the record"),
      hasLog && lines(state.log),
      h(
        "div",
        { class: "row" },
        downloadButton(() => record),
        h("a", { href: "#/play" }, "All games"),
      ),
    );
    focusHeading(turn);
  }

  const more = h(
    "details",
    {},
    h("summary", {}, "The record"),
    downloadButton(() => record),
  );
  move({});
  return h("div", { class: "game" }, table, spoken, aside, more);
}

/** @param {string[]} log */
function lines(log) {
  return h(
    "ul",
    { class: "log" },
    log.map((line) => h("li", {}, line)),
  );
}

/** @param {State} state */
function shows(state) {
  const counted = state.shows.map(({ title, cards, points, aloud }) =>
    h(
      "div",
      { class: "show" },
      h("h3", {}, title),
      cardRow(cards, { small: true, starter: true }),
      h("b", {}, String(points)),
      h("small", {}, aloud),
    ),
  );
  return counted.length > 0 && h("section", { class: "panel" }, h("h2", {}, "The show"), counted);
}

/**
 * @param {import("../position.js").Position} position
 * @param {(points: string) => unknown} claimed
 */
function claiming({ to_count, starter, counting_crib }, claimed) {
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, `Count your ${counting_crib ? "crib" : "hand"}`),
    cardRow([...to_count, starter ?? ""], { starter: true }),
    pointsForm("Claim", claimed),
  );
}
