/** Draws cards, which are text such as "5H", or "5" without a suit. */

import { h } from "./dom.js";

export const RANKS = [..."A23456789TJQK"];
/** @type {Record<string, [string, string]>} The symbol, kept from being an emoji, and the name. */
const SUITS = {
  C: ["♣\ufe0e", "clubs"],
  D: ["♦\ufe0e", "diamonds"],
  H: ["♥\ufe0e", "hearts"],
  S: ["♠\ufe0e", "spades"],
};
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} A knight, and the two crowns. */
const COURT = { J: "♞\ufe0e", Q: "♛\ufe0e", K: "♚\ufe0e" };

/** @param {string} card */
export function isCard(card) {
  return /^[2-9ATJQK][CDHS]?$/.test(card);
}

/** @param {string} card */
export function nameOf(card) {
  const rank = RANK_NAMES[card[0]] ?? card[0];
  return card[1] ? `${rank} of ${SUITS[card[1]][1]}` : rank;
}

/** @param {string} card */
function partsOf(card) {
  return [card[0].replace("T", "10"), card[1] ? SUITS[card[1]][0] : ""];
}

/** @param {string} card */
function isRed(card) {
  return /[DH]/.test(card);
}

/**
 * @param {string} card
 * @param {() => unknown} [click] With this, the card is a button.
 */
export function cardElement(card, click) {
  const shared = {
    class: isRed(card) ? "card red" : "card",
    "aria-label": nameOf(card),
    "data-card": card,
  };
  // The style draws the face, so that a card's only words are its name.
  const face = partsOf(card).map((part) => h("span", { "data-face": part }));
  if (card[1]) face.push(pipsOf(card));
  return click
    ? h("button", { ...shared, type: "button", click }, face)
    : h("span", { ...shared, role: "img" }, face);
}

/**
 * The middle of a card, which shows where the card is large.
 * @param {string} card
 */
function pipsOf([rank, suit]) {
  const marks = rank in COURT ? [COURT[rank]] : Array(RANKS.indexOf(rank) + 1).fill(SUITS[suit][0]);
  const pips = marks.map((mark) => h("i", { "data-face": mark }));
  return h("span", { class: "pips", "data-pips": String(marks.length) }, pips);
}

/**
 * @param {string[]} cards
 * @param {string | null} [starter] It stands apart, with its name.
 */
export function cardRow(cards, starter) {
  const faces = cards.map((card) => cardElement(card));
  return h("div", { class: "cards" }, faces, starter && captioned("Starter", cardElement(starter)));
}

/**
 * @param {number} count
 * @param {string} label
 */
export function faceDown(count, label) {
  const backs = Array.from({ length: count }, () => h("span", { class: "card back" }));
  return count > 0 && h("span", { class: "backs", role: "img", "aria-label": label }, backs);
}

/**
 * @param {string} caption
 * @param {HTMLElement} cards
 */
export function captioned(caption, cards) {
  return h("figure", {}, h("figcaption", {}, caption), cards);
}

/**
 * Cards within a line of text.
 * @param {string[]} cards
 */
export function cardWords(cards) {
  const faces = cards.flatMap((card, place) => [
    place > 0 && " ",
    h("span", { class: isRed(card) && "red-text" }, partsOf(card)),
  ]);
  return h("span", { role: "img", "aria-label": cards.map(nameOf).join(" and ") }, faces);
}
