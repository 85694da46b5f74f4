/** The card table: the pegs, each seat's cards and calls, the cut, the count and the crib. */

import { captioned, cardElement, cardWords, faceDown } from "./cards.js";
import { counted, fill, h } from "./dom.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} side
 * @property {boolean} deals
 * @property {{card: string, is_spent: boolean, is_new: boolean}[]} face_up
 * @property {number} held
 * @property {string[]} calls What has been said since the player's last move.
 *
 * @typedef {object} Scene The table at one moment, from `cribscore/web/scenes.py`.
 * @property {Seat[]} seats Going left from the player, who is last.
 * @property {{name: string, score: number, previous: number}[]} sides
 * @property {number} target
 * @property {string | null} starter
 * @property {number | null} count
 * @property {string[]} pile
 * @property {{whose: string, size: number, face_up: string[]}} crib
 */

const PAUSE = 650;

export function cardTable() {
  const pegs = h("div", { class: "pegs" });
  const felt = h("div", { class: "felt" });
  /** @type {Set<string | undefined>} */
  let onTable = new Set();

  /** @param {Scene} scene */
  function show(scene) {
    // The lanes stay in place, so that their pegs slide.
    if (!pegs.childElementCount) pegs.append(...scene.sides.map(lane));
    scene.sides.forEach(({ score, previous }, side) => {
      const shares = `--front: ${score / scene.target}; --back: ${previous / scene.target}`;
      pegs.children[side].setAttribute("style", shares);
      pegs.children[side].children[2].textContent = String(score);
    });
    const seats = scene.seats.map((seat, at) => place(seat, at === scene.seats.length - 1));
    fill(felt, seats.slice(0, -1), middle(scene), seats.at(-1));
    const cards = [...felt.querySelectorAll("[data-card]")].filter(
      (card) => card instanceof HTMLElement,
    );
    for (const card of cards) card.classList.toggle("arriving", !onTable.has(card.dataset.card));
    onTable = new Set(cards.map((card) => card.dataset.card));
  }

  /** One at a time, unless the player has asked for less motion. @param {Scene[]} scenes */
  async function play(scenes) {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [number, scene] of (isCalm ? scenes.slice(-1) : scenes).entries()) {
      if (number) await new Promise((resolve) => setTimeout(resolve, PAUSE));
      show(scene);
    }
  }

  return { element: h("div", { class: "table" }, pegs, felt), show, play };
}

/**
 * @param {{name: string}} side
 * @param {number} number
 */
function lane({ name }, number) {
  const holes = h("span", { class: "holes" }, h("i", { class: "behind" }), h("i"));
  return h("div", { class: `lane side-${number}` }, h("span", {}, name), holes, h("b"));
}

/**
 * @param {Seat} seat
 * @param {boolean} isMine
 */
function place({ name, side, deals, face_up, held, calls }, isMine) {
  const laid = face_up.map(({ card, is_spent, is_new }) => {
    const element = cardElement(card);
    element.classList.toggle("dim", is_spent);
    element.classList.toggle("new", is_new);
    if (is_spent) element.ariaLabel += ", in an earlier count";
    return element;
  });
  return h(
    "div",
    { class: `seat side-${side}`, role: "group", "aria-label": name },
    h("div", { class: "who" }, h("b", {}, name), deals && h("small", {}, "dealer")),
    h("div", { class: "cards" }, laid, !isMine && faceDown(held, `${counted(held, "card")} held`)),
    h(
      "ul",
      { class: "calls" },
      calls.map((call) => h("li", {}, call)),
    ),
  );
}

/** @param {Scene} scene */
function middle({ starter, count, pile, crib }) {
  const cribCards = crib.face_up.length
    ? crib.face_up.map((card) => cardElement(card))
    : faceDown(crib.size, counted(crib.size, "card")) || h("span", { class: "card empty" });
  return h(
    "div",
    { class: "middle" },
    captioned("Starter", starter ? cardElement(starter) : h("span", { class: "card back" })),
    count !== null &&
      h(
        "div",
        { class: "count" },
        h("b", {}, `Count ${count}`),
        pile.length > 0 && cardWords(pile),
      ),
    captioned(`${crib.whose} crib`, h("div", { class: "cards" }, cribCards)),
  );
}
