/** Count a hand. */

import { cardsIn, optionIn, remember } from "../address.js";
import { combinations } from "../counted.js";
import { button, counted, h, row } from "../dom.js";
import { ask } from "../engine.js";
import { choice } from "../fields.js";
import { picker } from "../picker.js";

const KINDS = { hand: "Hand", crib: "Crib", five: "Five-card hand" };

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function countScreen(screen, fields) {
  let kind = optionIn(fields, "kind", KINDS);
  const size = () => (kind === "five" ? 4 : 5);
  const hand = picker(screen, {
    cards: cardsIn(fields, size()),
    size,
    starterLast: true,
    toCrib: () => /** @type {HTMLElement} */ (kinds.querySelector("[value=crib]")).click(),
    changed: async () => (await changed()) && total.querySelector("h2")?.focus(),
  });
  const total = h("div", { class: "grow", "aria-live": "polite" });
  const again = button("New hand", hand.clear);

  const result = screen.answers(
    async () => {
      const question = { cards: hand.text(), crib: kind === "crib", five_card: kind === "five" };
      return hand.isFull() ? ask("count", question) : null;
    },
    (/** @type {import("../counted.js").Count} */ count) => {
      total.append(h("h2", { tabindex: "-1" }, counted(count.points, "point")));
      const note = count.note && h("small", {}, count.note);
      return h("section", { class: "panel" }, combinations(count, hand.slots), note);
    },
    () => {
      total.replaceChildren();
      screen.offer(hand.isFull() && row(total, again));
    },
  );

  function changed() {
    if (hand.isFull()) remember({ cards: hand.text(), kind });
    return result.renew();
  }

  result.renew();
  const kinds = choice("What is counted", KINDS, kind, (value) => {
    kind = value;
    hand.resize();
    changed();
  });
  return h("div", {}, hand.slots, kinds, hand.entry, result.place);
}
