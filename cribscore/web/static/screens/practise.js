/** Practise throws, counting and pegging. */

import { optionIn, remember } from "../address.js";
import { cardRow, cardWords } from "../cards.js";
import { combinations } from "../counted.js";
import { newId } from "../data.js";
import { button, counted, fill, h, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { choice, pointsForm } from "../fields.js";
import { handToPick } from "../hand.js";
import { askToPersist } from "../backup.js";
import { read, record } from "../store.js";
import { cardTable } from "../table.js";

/**
 * @typedef {{id: string, kind: string, seed: string, label: string, counts: boolean}} Puzzle The id
 *   is that of its answer, so that an answer is recorded once.
 * @typedef {{right: boolean, lost: number, words: string, best?: string[], count?: import("../counted.js").Count}} Grade
 * @typedef {(answer: () => string, details: (grade: Grade) => import("../dom.js").Child[]) => unknown} Submit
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

  const question = screen.answers(
    async () => {
      const puzzle = mode === "daily" ? daily() : nextPuzzle(mode);
      return { puzzle, ...(await ask("puzzle", { kind: puzzle.kind, seed: puzzle.seed })) };
    },
    (answer) => {
      const result = h("div");
      /** @type {Submit} */
      const submit = (said, details) =>
        screen.act(() => grade(answer.puzzle, said(), result, details));
      const shown = answer.puzzle.kind === "count" ? counting : choosing;
      return [
        h("p", { class: "faint" }, answer.puzzle.label),
        ...shown(screen, answer, submit),
        result,
      ];
    },
    () => screen.offer(),
  );

  /** @param {string} chosen */
  function begin(chosen) {
    mode = chosen;
    remember({ mode }, true);
    fill(modes, choice("What to practise", MODES, mode, begin));
    return question.renew();
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} answer
   * @param {HTMLElement} place
   * @param {(grade: Grade) => import("../dom.js").Child[]} details
   */
  async function grade({ id, kind, seed, counts }, answer, place, details) {
    /** @type {Grade} */
    const graded = await ask("grade", { kind, seed, answer });
    const { right, lost } = graded;
    const date = new Date().toISOString();
    const isRecorded = counts && (await record({ id, date, kind, seed, right, lost }));
    askToPersist();
    if (!place.isConnected) return;
    const cost = lost >= 0.05 ? `: that costs ${counted(Number(lost.toFixed(1)), "point")}` : "";
    const verdict = h("h2", {}, right ? "Right" : `Not quite${cost}`);
    const note = !isRecorded && h("small", {}, "Only your first answer to this hand counts.");
    const looks = { class: right ? "panel good" : "panel bad" };
    fill(place, h("section", looks, verdict, details(graded), h("p", {}, graded.words), note));
    screen.offer(
      row(button("Next", () => begin(mode === "daily" ? "throw" : mode), { main: true })),
    );
    reveal(place);
  }

  fill(modes, choice("What to practise", MODES, mode, begin));
  question.renew();
  return h("div", {}, modes, question.place);
}

/** @returns {Puzzle} */
function daily() {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const seed = `daily ${day}`;
  const counts = !read().attempts.some((earlier) => earlier.seed === seed);
  const label = counts ? "Everyone gets this hand today." : "You have answered today's hand.";
  return { id: seed, kind: "throw", seed, label, counts };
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
  const fresh = { id: newId(), kind, counts: true };
  if (due === undefined) return { ...fresh, seed: newId(), label: "A new hand." };
  return { ...fresh, seed: attempts[due].seed, label: "You missed this one before." };
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {{turn: import("../hand.js").Turn, scene: import("../table.js").Scene}} question
 * @param {Submit} submit
 */
function choosing(screen, { turn, scene }, submit) {
  const table = cardTable();
  table.show(scene);
  const hand = handToPick(turn, (cards) =>
    submit(
      () => cards().join(" "),
      ({ right, best }) => {
        hand.mark(cards());
        hand.cards.inert = true;
        const better = !right && h("p", {}, "The best is ", h("b", {}, cardWords(best ?? [])), ".");
        return [hand.cards, better];
      },
    ),
  );
  screen.offer(hand.prompt, hand.cards, hand.confirm && row(hand.confirm));
  hand.prompt.focus();
  const thrown = h("p", { class: "faint" }, "You threw ", cardWords(turn.discards), ".");
  return [table.element, turn.phase === "play" && thrown];
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {{cards: string[], crib: boolean}} question
 * @param {Submit} submit
 */
function counting(screen, { cards, crib }, submit) {
  const shown = cardRow(cards.slice(0, -1), cards.at(-1));
  /** @param {Grade} grade */
  const details = ({ count }) =>
    count ? [shown, h("b", {}, `It is ${count.points}.`), ...combinations(count, shown)] : [];
  screen.offer(pointsForm("Answer", (points) => submit(points, details)));
  return [h("h2", {}, `Count this ${crib ? "crib" : "hand"}`), shown];
}
