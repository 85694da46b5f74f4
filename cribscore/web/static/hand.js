/** The player's own hand, to pick a move from. */

import { cardElement } from "./cards.js";
import { button, h } from "./dom.js";

/**
 * @typedef {object} Turn From `cribscore/web/scenes.py`.
 * @property {"discard" | "play" | "count" | "over"} phase
 * @property {boolean} own_crib
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {number} to_pick
 * @property {string[]} discards
 * @property {string[]} to_count
 * @property {string | null} starter
 * @property {boolean} counting_crib
 */

/**
 * A card is laid with one tap. A throw is picked and then confirmed.
 * @param {Turn} turn
 * @param {(cards: () => string[]) => unknown} chosen It reads the cards when it needs them, so that
 *   a second try sends those that are picked then.
 */
export function handToPick({ hand, legal, to_pick, phase, own_crib }, chosen) {
  /** @type {string[]} */
  let picked = [];
  const isThrow = phase === "discard";
  const confirm = button("Throw", () => chosen(() => picked), { main: true, disabled: true });
  const cards = hand.map((card) => {
    const element = cardElement(card, () => (isThrow ? toggle(card) : chosen(() => [card])));
    element.toggleAttribute("disabled", !legal.includes(card));
    return element;
  });

  /** @param {string} card */
  function toggle(card) {
    const others = picked.filter((other) => other !== card);
    mark(picked.includes(card) ? others : [...others, card].slice(-to_pick));
  }

  /** @param {string[]} marked */
  function mark(marked) {
    picked = marked;
    cards.forEach((element, place) => {
      if (isThrow) element.ariaPressed = String(picked.includes(hand[place]));
      else element.classList.toggle("lit", picked.includes(hand[place]));
    });
    confirm.disabled = picked.length !== to_pick;
  }

  mark([]);
  const throwing = `Pick ${to_pick === 1 ? "one" : "two"} for ${own_crib ? "your" : "their"} crib`;
  return {
    prompt: h("h2", { tabindex: "-1" }, isThrow ? throwing : "Lay a card"),
    cards: h("div", { class: "cards hand", role: "group", "aria-label": "Your hand" }, cards),
    confirm: isThrow && confirm,
    mark,
  };
}
