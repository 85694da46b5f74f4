/** A finished game's review: the player's own mistakes one at a time, and then all of it. */

import { cardRow } from "../cards.js";
import { button, h, reasons, reportElement, row } from "../dom.js";
import { ask } from "../engine.js";
import { cardTable } from "../table.js";

/**
 * @typedef {object} Mistake From `cribscore/web/review.py`.
 * @property {string} title
 * @property {string} cost
 * @property {import("../table.js").Scene} scene
 * @property {string[]} hand
 * @property {string} [starter] For a miscount.
 * @property {string[]} [chosen]
 * @property {string[]} [best]
 * @property {string} words
 * @property {string} [figures]
 * @typedef {{mistakes: Mistake[], html: string, style: string}} Review
 */

/** @type {{record: string, review: Review} | undefined} So that turning a page is immediate. */
let last;

/**
 * @param {import("../screen.js").Screen} screen
 * @param {import("../data.js").SavedGame} saved
 * @param {URLSearchParams} fields
 */
export function reviewScreen(screen, { id, record }, fields) {
  /** @param {Record<string, string>} place */
  const go = (place) => (location.hash = `#/play?${new URLSearchParams({ game: id, ...place })}`);

  /** @param {Review} review */
  function draw(review) {
    const number = Number(fields.get("review"));
    const mistake = review.mistakes[number - 1];
    const toTheGame = button("The game", () => go({}));
    if (!mistake) {
      const count = review.mistakes.length;
      screen.offer(row(count > 0 && button("My mistakes", () => go({ review: "1" })), toTheGame));
      const praise = !count && h("p", { class: "panel good" }, "You made no mistakes.");
      return [praise, reportElement(review)];
    }
    /** @param {string} words @param {number} to */
    const turn = (words, to) =>
      button(words, () => go({ review: String(to) }), {
        main: true,
        disabled: !review.mistakes[to - 1],
      });
    screen.offer(
      row(turn("Previous", number - 1), turn("Next", number + 1)),
      row(
        button("Whole review", () => go({ review: "all" })),
        toTheGame,
      ),
    );
    return drawn(mistake, `${number} of ${review.mistakes.length}`);
  }

  const answer = screen.answers(async () => {
    if (last?.record !== record) last = { record, review: await ask("review", { record }) };
    return last.review;
  }, draw);
  answer.renew();
  return h("div", { class: "review" }, answer.place);
}

/**
 * @param {Mistake} mistake
 * @param {string} place
 */
function drawn(
  { title, cost, scene, hand, starter, chosen = [], best = [], words, figures },
  place,
) {
  const table = cardTable();
  table.show(scene);
  const cards = cardRow(hand, starter);
  cards.querySelectorAll(".card").forEach((card, at) => {
    card.classList.toggle("lit", best.includes(hand[at]));
    card.classList.toggle("wrong", chosen.includes(hand[at]) && !best.includes(hand[at]));
  });
  const heading = [
    h("small", {}, `Mistake ${place}`),
    h("h2", {}, title),
    h("p", {}, `Chance of winning lost: ${cost}`),
  ];
  return [
    h(
      "section",
      { class: "panel" },
      heading,
      cards,
      figures ? reasons(words, figures) : h("p", {}, words),
    ),
    table.element,
  ];
}
