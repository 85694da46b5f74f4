/** Practise throws, counting and pegging. */

import { optionIn, remember } from "../address.js";
import { cardRow, cardWords } from "../cards.js";
import { combinations } from "../counted.js";
import { missedHands, newId } from "../data.js";
import { today } from "../files.js";
import { button, counted, fill, h, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { choice, pointsForm } from "../fields.js";
import { handToPick } from "../hand.js";
import { askToPersist } from "../backup.js";
import { read, record } from "../store.js";
import { cardTable } from "../table.js";

/**
 * @typedef {{id: string, kind: string, seed: string, label: string}} Puzzle The id
 *   is that of its answer, so that an answer is recorded once.
 * @typedef {{right: boolean, lost: number, words: string, mistake: string | null, best?: string[], count?: import("../counted.js").Count}} Grade
 * @typedef {(answer: () => string) => unknown} Submit
 * @typedef {import("../dom.js").Child} Child
 * @typedef {{parts: Child[], details: (grade: Grade, answer: string) => Child[]}} Question
 */

export const KINDS = { throw: "Throws", count: "Counting", peg: "Pegging" };
const MODES = { daily: "Daily", ...KINDS };
// A missed hand comes round again after this many others of its kind.
const REST = 3;

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function practiseScreen(screen, fields) {
  let mode = optionIn(fields, "mode", MODES);
  const modes = h("div");
  const drawModes = () => fill(modes, choice("What to practise", MODES, mode, choose));

  /** The one in the address, or else the next. @returns {Promise<Puzzle>} */
  async function puzzleDue() {
    const [seed, mistake] = [fields.get("seed"), fields.get("mistake")];
    const id = fields.get("id") ?? newId();
    if (seed !== null && mode !== "daily")
      return { id, kind: mode, seed, label: labelOf(mode, seed, id) };
    if (mode === "daily") return daily();
    if (mistake === null) return nextPuzzle(mode);
    const picked = await ask("seed_for", { kind: mode, mistake, seed: newId() });
    return { id, label: "A new hand.", ...picked };
  }

  const question = screen.answers(
    async () => {
      const puzzle = await puzzleDue();
      const { kind, seed } = puzzle;
      const answer = read().attempts.find(({ id }) => id === puzzle.id)?.answer;
      const graded = answer && (await ask("grade", { kind, seed, answer }).catch(() => null));
      return { puzzle, answer, graded, ...(await ask("puzzle", { kind, seed })) };
    },
    ({ puzzle, answer, graded, ...position }) => {
      const mistake = fields.get("mistake") ?? "";
      if (mode !== "daily") remember({ mode, mistake, seed: puzzle.seed, id: puzzle.id }, true);
      const result = h("div");
      /** @type {Submit} */
      const submit = (said) => screen.act(() => grade(puzzle, said(), result, asked));
      /** @type {Question} */
      const asked = (puzzle.kind === "count" ? counting : choosing)(screen, position, submit);
      if (graded) showGrade(result, graded, asked.details(graded, answer), true);
      return [h("p", { class: "faint" }, puzzle.label), ...asked.parts, result];
    },
    () => screen.offer(),
  );

  /** @param {string} chosen */
  function choose(chosen) {
    fields.delete("mistake");
    mode = chosen;
    return next();
  }

  function next() {
    for (const name of ["seed", "id"]) fields.delete(name);
    remember({ mode, mistake: fields.get("mistake") ?? "" }, true);
    drawModes();
    return question.renew();
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} answer
   * @param {HTMLElement} place
   * @param {Question} asked
   */
  async function grade({ id, kind, seed }, answer, place, asked) {
    /** @type {Grade} */
    const graded = await ask("grade", { kind, seed, answer });
    const { right, lost, mistake } = graded;
    const date = new Date().toISOString();
    const isNew = !read().attempts.some((one) => one.kind === kind && one.seed === seed);
    const isRecorded = await record({ id, date, kind, seed, right, lost, answer, mistake });
    askToPersist();
    if (!place.isConnected) return;
    showGrade(place, graded, asked.details(graded, answer), isNew && isRecorded);
    reveal(place);
  }

  /**
   * @param {HTMLElement} place
   * @param {Grade} grade
   * @param {Child[]} details
   * @param {boolean} counts
   */
  function showGrade(place, { right, lost, words }, details, counts) {
    const cost = pointsLost(lost) && `: that costs ${pointsLost(lost)}`;
    const verdict = h("h2", {}, right ? "Right" : `Not quite${cost}`);
    const note = !counts && h("small", {}, "Only your first answer to this hand counts.");
    const looks = { class: right ? "panel good" : "panel bad" };
    fill(place, h("section", looks, verdict, details, h("p", {}, words), note));
    const goOn = () => (mode === "daily" ? choose("throw") : next());
    screen.offer(row(button("Next", goOn, { main: true })));
  }

  drawModes();
  question.renew();
  return h("div", {}, modes, question.place);
}

/** It is empty for next to nothing, which is what ignoring the score loses. @param {number} lost */
export function pointsLost(lost) {
  return lost >= 0.05 ? counted(Number(lost.toFixed(1)), "point") : "";
}

/** @returns {Puzzle} */
function daily() {
  const seed = `daily ${today()}`;
  const isNew = !read().attempts.some((earlier) => earlier.seed === seed);
  const label = isNew ? "Everyone gets this hand today." : "You have answered today's hand.";
  return { id: seed, kind: "throw", seed, label };
}

/**
 * @param {string} kind
 * @param {string} seed
 * @param {string} id
 */
function labelOf(kind, seed, id) {
  const isSeen = read().attempts.some(
    (one) => one.kind === kind && one.seed === seed && one.id !== id,
  );
  return isSeen ? "You missed this one before." : "A new hand.";
}

/**
 * @param {string} kind
 * @returns {Puzzle}
 */
function nextPuzzle(kind) {
  const attempts = read().attempts.filter((earlier) => earlier.kind === kind);
  const recent = attempts.slice(-REST);
  const due = missedHands(attempts).find((missed) => !recent.includes(missed));
  const [id, seed] = [newId(), due?.seed ?? newId()];
  return { id, kind, seed, label: labelOf(kind, seed, id) };
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {{turn: import("../hand.js").Turn, scene: import("../table.js").Scene}} question
 * @param {Submit} submit
 * @returns {Question}
 */
function choosing(screen, { turn, scene }, submit) {
  const table = cardTable();
  table.show(scene);
  const hand = handToPick(turn, (cards) => submit(() => cards().join(" ")));
  /** @type {Question["details"]} */
  function details({ right, best }, answer) {
    hand.mark(answer.split(" "));
    hand.cards.inert = true;
    const better = !right && h("p", {}, "The best is ", h("b", {}, cardWords(best ?? [])), ".");
    return [hand.cards, better];
  }
  screen.offer(hand.prompt, hand.cards, hand.confirm && row(hand.confirm));
  hand.prompt.focus();
  const thrown = h("p", { class: "faint" }, "You threw ", cardWords(turn.discards), ".");
  return { parts: [table.element, turn.phase === "play" && thrown], details };
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {{cards: string[], crib: boolean}} question
 * @param {Submit} submit
 * @returns {Question}
 */
function counting(screen, { cards, crib }, submit) {
  const shown = cardRow(cards.slice(0, -1), cards.at(-1));
  /** @param {Grade} grade */
  const details = ({ count }) =>
    count ? [shown, h("b", {}, `It is ${count.points}.`), ...combinations(count, shown)] : [];
  screen.offer(pointsForm("Answer", submit));
  return { parts: [h("h2", {}, `Count this ${crib ? "crib" : "hand"}`), shown], details };
}
