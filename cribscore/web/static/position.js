/** A position in a deal: the cards on the table, and a hand to pick from. */

import { captioned, cardElement, cardRow, nameOf } from "./cards.js";
import { button, h } from "./dom.js";

/**
 * @typedef {object} Position
 * @property {"discard" | "play" | "count" | "over"} phase
 * @property {boolean} own_crib
 * @property {number[]} scores Mine, then theirs.
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {number} to_pick
 * @property {string[]} discards
 * @property {string | null} starter
 * @property {number} count
 * @property {{card: string, mine: boolean, earlier: boolean}[]} laid
 * @property {string[]} to_count
 * @property {boolean} counting_crib
 */

/** Their cards stand higher than mine, and those of earlier counts are grey. @param {Position} position */
export function tableTop({ laid, count, starter, own_crib }) {
  const pile = laid.map(({ card, mine, earlier }) => {
    const element = cardElement(card);
    element.classList.toggle("mine", mine);
    element.classList.toggle("dim", earlier);
    element.setAttribute(
      "aria-label",
      `${mine ? "your" : "their"} ${nameOf(card)}${earlier ? ", in an earlier count" : ""}`,
    );
    return element;
  });
  const figures = [
    captioned(
      `${count ? `Count ${count}` : "Your lead"} · ${own_crib ? "your" : "their"} crib`,
      h("div", { class: "cards small pile" }, pile),
    ),
    captioned("Starter", cardRow(starter ? [starter] : [], { small: true })),
  ];
  return h("div", { class: "panel felt" }, h("div", { class: "spread" }, figures));
}

/**
 * A card is laid with one tap. A throw is picked and then confirmed.
 * @param {Position} position
 * @param {(cards: string[]) => unknown} chosen
 */
export function handToPick({ hand, legal, to_pick, phase, own_crib }, chosen) {
  /** @type {string[]} */
  let picked = [];
  const isThrow = phase === "discard";
  const confirm = button("Throw these", () => chosen(picked), { main: true, disabled: true });
  const cards = hand.map((card) =>
    cardElement(card, () => (isThrow ? toggle(card) : chosen([card]))),
  );
  cards.forEach((element, place) =>
    element.toggleAttribute("disabled", !legal.includes(hand[place])),
  );

  /** @param {string} card */
  function toggle(card) {
    mark(
      picked.includes(card)
        ? picked.filter((other) => other !== card)
        : [...picked, card].slice(-to_pick),
    );
  }

  /** @param {string[]} marked */
  function mark(marked) {
    picked = marked;
    cards.forEach((element, place) => {
      if (isThrow) element.setAttribute("aria-pressed", String(picked.includes(hand[place])));
      else element.classList.toggle("lit", picked.includes(hand[place]));
    });
    confirm.disabled = picked.length !== to_pick;
  }

  mark([]);
  return {
    prompt: h(
      "h2",
      {},
      isThrow ? `Pick two for ${own_crib ? "your" : "their"} crib` : "Lay a card",
    ),
    cards: h("div", { class: "cards hand", role: "group", "aria-label": "Your hand" }, cards),
    confirm: isThrow && confirm,
    mark,
  };
}
