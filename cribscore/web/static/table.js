/** The card table: the board, the seats round it, and the pile or the hand being counted. */

import { captioned, cardElement, faceDown } from "./cards.js";
import { counted, fill, h } from "./dom.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} side
 * @property {boolean} deals
 * @property {string[]} face_up
 * @property {boolean} is_spent Whether those are from earlier counts, and not a hand on show.
 * @property {number} held
 * @property {string[]} calls What has been said in this count, since the player's last move.
 *
 * @typedef {import("./counted.js").Count & {title: string}} Show
 *
 * @typedef {object} Scene The table at one moment, from `cribscore/web/scenes.py`.
 * @property {Seat[]} seats Going left from the player, who is last.
 * @property {{name: string, score: number, previous: number}[]} sides
 * @property {number} target
 * @property {number} skunk_line
 * @property {string} board SVG that the library drew and escaped.
 * @property {number | null} winner
 * @property {string | null} starter
 * @property {number | null} count
 * @property {{card: string, side: number}[]} pile
 * @property {{whose: string, size: number}} crib
 * @property {Show | null} show
 */

const [CARD_PAUSE, CALL_PAUSE] = [650, 900];
/** @param {number} time */
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function cardTable() {
  const board = h("div", { class: "board", "aria-hidden": "true" });
  const pegs = h("div", { class: "pegs" });
  const felt = h("div", { class: "felt" });
  /** @type {Scene | undefined} */
  let onShow;

  /** @param {Scene} scene */
  function show(scene) {
    if (scene === onShow) return;
    board.innerHTML = scene.board;
    // The lanes stay in place, so that their pegs slide.
    if (!pegs.childElementCount) pegs.append(...scene.sides.map(lane));
    pegs.setAttribute("style", `--skunk: ${scene.skunk_line / scene.target}`);
    scene.sides.forEach(({ score, previous }, side) => {
      const shares = `--front: ${score / scene.target}; --back: ${previous / scene.target}`;
      pegs.children[side].setAttribute("style", shares);
      pegs.children[side].children[2].textContent = String(score);
    });
    const seats = scene.seats.map((seat, at) => place(seat, at === scene.seats.length - 1, scene));
    felt.dataset.seats = String(seats.length);
    fill(felt, seats, scene.show ? counting(scene.show) : middle(scene));
    if (onShow && scene.pile.length > onShow.pile.length)
      felt.querySelector(".pile .card:last-child")?.classList.add("arriving");
    onShow = scene;
  }

  /**
   * One at a time, unless the player has asked for less motion.
   * @param {Scene[]} scenes
   * @param {() => boolean} isHurried
   */
  async function play(scenes, isHurried) {
    for (const [number, scene] of (isCalm() ? scenes.slice(-1) : scenes).entries()) {
      if (number && !isHurried()) await pause(CARD_PAUSE);
      show(scene);
    }
  }

  return { element: h("div", { class: "table" }, pegs, board, felt), show, play };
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
 * @param {Scene} scene
 */
function place({ name, side, deals, face_up, is_spent, held, calls }, isMine, { winner }) {
  const laid = face_up.map((card) => cardElement(card));
  for (const card of is_spent ? laid : []) {
    card.classList.add("dim");
    card.ariaLabel += ", in an earlier count";
  }
  const role = winner === side ? "★ won" : deals && "dealer";
  return h(
    "div",
    { class: `seat side-${side}`, role: "group", "aria-label": name },
    h("div", { class: "who" }, h("b", {}, name), role && h("small", {}, role)),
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
  const cribCards =
    faceDown(crib.size, counted(crib.size, "card")) || h("span", { class: "card empty" });
  const laid = pile.map(({ card, side }) => {
    const element = cardElement(card);
    element.classList.add(`side-${side}`);
    return element;
  });
  return h(
    "div",
    { class: "middle" },
    captioned("Starter", starter ? cardElement(starter) : h("span", { class: "card back" })),
    count !== null &&
      h("div", { class: "count" }, h("b", {}, `Count ${count}`), h("div", { class: "pile" }, laid)),
    captioned(`${crib.whose} crib`, h("div", { class: "cards" }, cribCards)),
  );
}

/** A hand with its starter, whose combinations light up as they are called. @param {Show} show */
function counting({ title, cards, combos, points }) {
  const faces = cards.map((card) => cardElement(card));
  const total = `${title}: ${points}`;
  const call = h("b", {}, total);

  async function callOut() {
    let sum = 0;
    for (const { name, places, points } of combos) {
      call.textContent = `${title}: ${name.toLowerCase()}, ${(sum += points)}`;
      faces.forEach((face, at) => face.classList.toggle("lit", places.includes(at)));
      await pause(CALL_PAUSE);
    }
    for (const face of faces) face.classList.remove("lit");
    call.textContent = total;
  }

  if (!isCalm()) callOut();
  return h("div", { class: "middle counting" }, call, h("div", { class: "cards" }, faces));
}
