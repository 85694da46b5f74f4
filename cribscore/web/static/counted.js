/** A counted hand, with each combination lit up on its cards. */

import { h } from "./dom.js";

/**
 * @typedef {{name: string, cards: string, places: number[], points: number}} Combo
 * @typedef {{cards: string[], points: number, aloud: string, combos: Combo[], note?: string}} Count
 */

/**
 * @param {Count} count
 * @param {HTMLElement} row The hand and its starter, as they are drawn.
 */
export function combinations(count, row) {
  /** @param {number} chosen */
  function light(chosen) {
    buttons.forEach((button, number) =>
      button.setAttribute("aria-pressed", String(number === chosen)),
    );
    row
      .querySelectorAll(".card")
      .forEach((card, place) =>
        card.classList.toggle("lit", count.combos[chosen].places.includes(place)),
      );
  }
  const buttons = count.combos.map((combo, number) => {
    const choose = () => light(number);
    const parts = [
      h("b", {}, combo.name),
      h("span", {}, combo.cards),
      h("b", {}, String(combo.points)),
    ];
    return h(
      "button",
      { type: "button", class: "button", click: choose, focus: choose, pointerenter: choose },
      parts,
    );
  });
  if (buttons.length) light(0);
  row.classList.add("sticky");
  return [
    h("p", {}, count.aloud),
    h(
      "ul",
      { class: "combos" },
      buttons.map((button) => h("li", {}, button)),
    ),
  ];
}
