/** Practise throws, counting and pegging. */

import { optionIn } from "../address.js";
import { cardRow, cardWords } from "../cards.js";
import { combinations } from "../counted.js";
import { button, focusHeading, h } from "../dom.js";
import { ask } from "../engine.js";
import { choice, pointsForm } from "../fields.js";
import { attempt } from "../notices.js";
import { handToPick, tableTop } from "../position.js";
import { newId, read, update } from "../store.js";

/**
 * @typedef {{kind: string, seed: string, label: string}} Puzzle
 * @typedef {{right: boolean, lost: number, words: string, best?: string[], count?: import("../counted.js").Count}} Grade
 */

export const KINDS = { throw: "Throws", count: "Counting", peg: "Pegging" };
const MODES = { daily: "Daily", ...KINDS };
// A missed hand comes round again after this many others of its kind.
const REST = 3;

/** @param {URLSearchParams} fields */
export function practiseScreen(fields) {
  let mode = optionIn(fields, "mode", MODES);
  const place = h("div");
  const modes = h("div");

  /** @param {string} chosen */
  function setMode(chosen) {
    mode = chosen;
    history.replaceState(null, "", `#/practise?mode=${mode}`);
  }

  function show() {
    const puzzle = mode === "daily" ? daily() : nextPuzzle(mode);
    return attempt(place, async () => {
      const question = await ask("puzzle", { kind: puzzle.kind, seed: puzzle.seed });
      return [
        h("p", { class: "faint" }, puzzle.label),
        (puzzle.kind === "count" ? counting : choosing)(question, puzzle, next),
      ];
    });
  }

  async function next() {
    if (mode === "daily") setMode("throw");
    drawModes();
    if (await show()) focusHeading(place);
  }

  function drawModes() {
    modes.replaceChildren(
      choice("What to practise", MODES, mode, (value) => (setMode(value), show())),
    );
  }

  drawModes();
  show();
  return h("div", {}, modes, place);
}

/** @returns {Puzzle} */
function daily() {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const seed = `daily ${day}`;
  const isDone = read().attempts.some((earlier) => earlier.seed === seed);
  return {
    kind: "throw",
    seed,
    label: `Everyone gets this hand on ${now.toLocaleDateString()}.${isDone ? " You have tried it already." : ""}`,
  };
}

/**
 * @param {string} kind
 * @returns {Puzzle}
 */
function nextPuzzle(kind) {
  const attempts = read().attempts.filter((earlier) => earlier.kind === kind);
  const lastTry = new Map(attempts.map((earlier, number) => [earlier.seed, number]));
  const due = [...lastTry.values()].find(
    (number) => !attempts[number].right && attempts.length - number > REST,
  );
  if (due === undefined) return { kind, seed: newId(), label: "A new hand." };
  return { kind, seed: attempts[due].seed, label: "You missed this one before." };
}

/**
 * @param {import("../position.js").Position} position
 * @param {Puzzle} puzzle
 * @param {() => unknown} next
 */
function choosing(position, puzzle, next) {
  const result = h("div");
  const hand = handToPick(position, (cards) =>
    submit(puzzle, cards.join(" "), result, next, (grade) => {
      hand.mark(cards);
      hand.cards.inert = true;
      if (hand.confirm) hand.confirm.hidden = true;
      return [
        !grade.right && h("p", {}, "The best is ", h("b", {}, cardWords(grade.best ?? [])), "."),
      ];
    }),
  );
  const known = position.phase === "play" && [
    tableTop(position),
    h(
      "p",
      { class: "faint" },
      `You have ${position.scores[0]} and they have ${position.scores[1]}. You threw `,
      cardWords(position.discards),
      ".",
    ),
  ];
  return h("div", {}, known, hand.prompt, hand.cards, hand.confirm, result);
}

/**
 * @param {{cards: string[], crib: boolean}} question
 * @param {Puzzle} puzzle
 * @param {() => unknown} next
 */
function counting({ cards, crib }, puzzle, next) {
  const result = h("div");
  const row = cardRow(cards, { starter: true });
  const entry = pointsForm("Answer", (points) =>
    submit(puzzle, points, result, next, (grade) => {
      entry.hidden = true;
      return grade.count
        ? [
            h("p", {}, h("b", {}, `It is ${grade.count.points}.`)),
            ...combinations(grade.count, row),
          ]
        : [];
    }),
  );
  return h("div", {}, h("h2", {}, `Count this ${crib ? "crib" : "hand"}`), row, entry, result);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} answer
 * @param {HTMLElement} place
 * @param {() => unknown} next
 * @param {(grade: Grade) => import("../dom.js").Child[]} details
 */
async function submit({ kind, seed }, answer, place, next, details) {
  if (place.hasAttribute("aria-busy")) return;
  const isShown = await attempt(place, async () => {
    /** @type {Grade} */
    const grade = await ask("grade", { kind, seed, answer });
    const { right, lost } = grade;
    update((data) =>
      data.attempts.push({ id: newId(), date: new Date().toISOString(), kind, seed, right, lost }),
    );
    const cost =
      lost >= 0.05
        ? `: that costs ${Number(lost.toFixed(1))} ${lost === 1 ? "point" : "points"}`
        : "";
    return h(
      "section",
      { class: right ? "panel good" : "panel bad" },
      h(
        "div",
        { class: "row spread" },
        h("h2", { class: "grow" }, right ? "Right" : `Not quite${cost}`),
        button("Next", next, { main: true }),
      ),
      details(grade),
      h("p", {}, grade.words),
    );
  });
  if (isShown) focusHeading(place);
}
