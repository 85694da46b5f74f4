/** The boxes for a whole game: its next deal, its final score, and its text so far. */

import { dealForm, layoutFor } from "./deal_form.js";
import { h } from "./dom.js";
import { numberField } from "./fields.js";
import { GAMES, gameNames, gameOptions } from "./game_options.js";

const EXAMPLE = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K";
const FINALS = { my_final: "My final score", their_final: "Their final score" };

/**
 * @param {Record<string, string>} entered As `entered` gave it.
 * @param {() => unknown} changed
 */
export function gameForm(entered, changed) {
  const fields = new URLSearchParams(Object.entries(entered).filter(([, value]) => value));
  const sheet = h("textarea", {
    rows: "5",
    spellcheck: "false",
    placeholder: EXAMPLE,
    input: edit,
  });
  sheet.value = entered.text;
  const isBegun = () => Boolean(sheet.value.trim());
  const where = gameOptions(fields, edit, gameNames(["two", "five"]));
  // Once the game has a text, that says what game it is, and who deals.
  const game = () =>
    isBegun() ? GAMES[/^\s*variant\s*:\s*five/im.test(sheet.value) ? "five" : "two"] : where.game();
  const boxes = dealForm(fields, () => layoutFor(game(), where.isDealer(), true), edit);
  const finals = Object.entries(FINALS).map(([name, label]) => ({
    name,
    ...numberField(label, fields.get(name) ?? ""),
  }));
  const values = () => ({
    ...boxes.values(),
    ...Object.fromEntries(finals.map(({ name, input }) => [name, input.value])),
  });
  const paste = h("a", { href: location.hash, click: toSheet }, "Paste or type a whole game");
  const element = h(
    "div",
    { class: "entry" },
    paste,
    where.seat,
    boxes.element,
    where.scores,
    h("div", { class: "fields" }, where.terms),
    h("small", {}, "Give the scores before the deal, or leave them empty to have them counted."),
    h(
      "div",
      { class: "fields", input: edit },
      finals.map((box) => box.element),
    ),
    h(
      "label",
      { class: "field sheet" },
      "The game so far, a deal to a line. You can paste it.",
      sheet,
    ),
  );

  function draw() {
    for (const part of [paste, where.seat, ...where.terms]) part.hidden = isBegun();
    boxes.draw();
  }

  function edit() {
    draw();
    changed();
  }

  /** @param {Event} event */
  function toSheet(event) {
    event.preventDefault();
    sheet.focus();
  }

  draw();
  return {
    element,
    sheet,
    keypad: boxes.keypad,
    entered: () => ({ text: sheet.value, ...values(), ...where.link() }),
    question: () => ({ text: sheet.value, ...values(), ...where.question() }),
    /** Whether the boxes hold anything that is not in the text. */
    hasMore: () => where.hasScores() || Object.values(values()).some(Boolean),
    /** @param {string} text */
    reset(text) {
      sheet.value = text;
      for (const { input } of finals) input.value = "";
      where.clearScores();
      draw();
      boxes.clear();
    },
    toFinalScore: () => finals[0].input.focus(),
    /** @param {boolean} isLocked */
    lock(isLocked) {
      for (const part of [element, boxes.keypad]) part.inert = isLocked;
    },
    /** @param {number} number From 1. */
    showLine(number) {
      const [text, lines] = [sheet.value, sheet.value.split("\n")];
      const end = lines.slice(0, number).join("\n").length;
      // A text box does not scroll to its selection, but it can be scrolled to its end.
      sheet.value = text.slice(0, end);
      const top = sheet.scrollHeight - sheet.clientHeight;
      sheet.value = text;
      element.inert = false;
      sheet.focus();
      sheet.setSelectionRange(end - (lines[number - 1] ?? "").length, end);
      sheet.scrollTop = top;
      requestAnimationFrame(() => sheet.scrollIntoView({ block: "nearest" }));
    },
  };
}
