/** Count a hand. */

import { cardsIn, optionIn, remember } from "../address.js";
import { combinations } from "../counted.js";
import { focusHeading, h } from "../dom.js";
import { ask } from "../engine.js";
import { choice } from "../fields.js";
import { attempt } from "../notices.js";
import { picker } from "../picker.js";

const KINDS = { hand: "Hand", crib: "Crib", five: "Five-card hand" };

/** @param {URLSearchParams} fields */
export function countScreen(fields) {
  let kind = optionIn(fields, "kind", KINDS);
  const size = () => (kind === "five" ? 4 : 5);
  const result = h("div");
  const hand = picker({
    cards: cardsIn(fields, size()),
    size,
    starterLast: true,
    changed: () => changed(true),
  });

  function count() {
    return attempt(result, async () => {
      if (!hand.isFull()) return null;
      /** @type {import("../counted.js").Count} */
      const answer = await ask("count", {
        cards: hand.cards().join("-"),
        crib: kind === "crib",
        five_card: kind === "five",
      });
      const total = h(
        "h2",
        { class: "total" },
        `${answer.points} ${answer.points === 1 ? "point" : "points"}`,
      );
      return h(
        "section",
        { class: "panel" },
        h("div", {}, total),
        combinations(answer, hand.slots),
        answer.note && h("small", {}, answer.note),
      );
    });
  }

  /** @param {boolean} takesFocus */
  async function changed(takesFocus) {
    if (hand.isFull()) remember({ cards: hand.cards().join("-"), kind });
    if ((await count()) && takesFocus) focusHeading(result);
  }

  count();
  const kinds = choice("What is counted", KINDS, kind, (value) => {
    kind = value;
    hand.draw();
    changed(false);
  });
  return h(
    "div",
    {},
    h("p", { class: "faint" }, "Pick the cards, with the starter last."),
    hand.slots,
    kinds,
    hand.entry,
    hand.again,
    result,
  );
}
