/** Check a deal that was played with real cards. */

import { optionIn, remember } from "../address.js";
import { RANKS, cardElement } from "../cards.js";
import { button, focusHeading, h, reportElement } from "../dom.js";
import { ask } from "../engine.js";
import { choice, form, numberField, submitButton, textField } from "../fields.js";
import { attempt } from "../notices.js";
import { CRIBS } from "./throw.js";

/** @type {[string, string, string, number][]} Each box: its name, label, example and cards. */
const BOXES = [
  ["kept", "I kept", "6 7 9 J", 4],
  ["thrown", "I threw", "3 Q", 2],
  ["cut", "The cut", "6", 1],
  ["played", "All cards laid, in order", "9 9 J 9 6 8 7 7", 8],
];

/** @param {URLSearchParams} fields */
export function checkScreen(fields) {
  let crib = optionIn(fields, "crib", CRIBS);
  const boxes = BOXES.map(([name, label, example]) =>
    textField(label, fields.get(name) ?? "", { placeholder: `e.g. ${example}` }),
  );
  const mine = numberField("My score before", fields.get("me") ?? "");
  const theirs = numberField("Their score before", fields.get("them") ?? "");
  const result = h("div");
  const cards = () =>
    Object.fromEntries(BOXES.map(([name], place) => [name, boxes[place].input.value]));

  function check() {
    const position = {
      ...cards(),
      own_crib: crib === "mine",
      my_score: mine.input.value,
      their_score: theirs.input.value,
    };
    return attempt(result, async () => [
      h("h2", { class: "unseen" }, "The verdict"),
      reportElement(await ask("check", position)),
    ]);
  }

  async function submitted() {
    remember({ ...cards(), crib, me: mine.input.value, them: theirs.input.value });
    if (await check()) focusHeading(result);
    result.scrollIntoView();
  }

  if (fields.has("kept")) check();
  const [kept, thrown, cut, played] = boxes.map((box) => box.element);
  const entry = form(
    submitted,
    choice("Whose crib", CRIBS, crib, (value) => (crib = value)),
    h("div", { class: "row thirds" }, kept, thrown, cut),
    h("div", { class: "row" }, played),
    keypad(boxes),
    h("div", { class: "row" }, mine.element, theirs.element),
    submitButton("Check it"),
  );
  return h(
    "div",
    {},
    h(
      "p",
      { class: "faint" },
      "Tap the ranks, or type with any suits that you recall. The throw alone is enough.",
    ),
    entry,
    result,
  );
}

/**
 * Ranks that fill the boxes in turn.
 * @param {{input: HTMLInputElement, element: HTMLElement}[]} boxes
 */
function keypad(boxes) {
  let target = 0;
  /** @param {number} place */
  function aim(place) {
    target = place;
    boxes.forEach((box, other) => box.element.classList.toggle("target", other === place));
  }
  const words = () => boxes[target].input.value.split(/[\s,-]+/).filter(Boolean);

  /** @param {string} rank */
  function add(rank) {
    boxes[target].input.value = `${boxes[target].input.value} ${rank.replace("T", "10")}`.trim();
    if (words().length >= BOXES[target][3]) aim(Math.min(target + 1, boxes.length - 1));
  }

  function takeBack() {
    while (target && !words().length) aim(target - 1);
    boxes[target].input.value = boxes[target].input.value.replace(/[\s,-]*[^\s,-]+[\s,-]*$/, "");
  }

  boxes.forEach((box, place) => box.input.addEventListener("focus", () => aim(place)));
  aim(0);
  const back = button("⌫", takeBack);
  back.setAttribute("aria-label", "Take back the last card");
  const keys = [...RANKS.map((rank) => cardElement(rank, () => add(rank))), back];
  // A keyboard types straight into the boxes.
  for (const key of keys) key.tabIndex = -1;
  return h("div", { class: "pack keypad", role: "group", "aria-label": "Ranks" }, keys);
}
