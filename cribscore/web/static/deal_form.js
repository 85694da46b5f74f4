/** The boxes for a deal that was played with real cards, and a keypad that fills them in turn. */

import { RANKS, cardElement } from "./cards.js";
import { button, h } from "./dom.js";
import { textField } from "./fields.js";

const LABELS = {
  kept: "I kept",
  thrown: "I threw",
  cut: "The cut",
  played: "All cards laid, in order",
  their_hand: "Their hand",
  crib_cards: "The crib",
};
const NOT_CARDS = ["flush", "go"];

/**
 * @param {URLSearchParams} fields
 * @param {() => Record<string, [number, string]>} layout The boxes in use, each with the cards that
 *   fill it and an example.
 * @param {() => unknown} changed
 */
export function dealForm(fields, layout, changed) {
  const boxes = Object.fromEntries(
    Object.entries(LABELS).map(([name, label]) => [name, textField(label, fields.get(name) ?? "")]),
  );
  const inUse = () => Object.keys(layout());
  const words = (/** @type {string} */ name) =>
    boxes[name].input.value.split(/[\s,-]+/).filter(Boolean);
  let target = "kept";

  /** @param {string} name */
  function aim(name) {
    target = name;
    for (const [other, box] of Object.entries(boxes))
      box.element.classList.toggle("target", other === name);
    boxes[name].element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  function move(step) {
    aim(inUse()[inUse().indexOf(target) + step] ?? target);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function write(name, text) {
    boxes[name].input.value = text.trim();
    boxes[name].input.scrollLeft = boxes[name].input.scrollWidth;
    boxes[name].input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {string} name */
  function isFull(name) {
    return words(name).filter((word) => !NOT_CARDS.includes(word)).length >= layout()[name][0];
  }

  /** At the first box with room, from this one on. @param {string} name */
  function aimFrom(name) {
    const later = inUse().slice(inUse().indexOf(name));
    aim(later.find((other) => !isFull(other)) ?? name);
  }

  /** @param {string} word */
  function add(word) {
    aimFrom(target);
    if (isFull(target)) return;
    write(target, `${boxes[target].input.value} ${word}`);
    aimFrom(target);
  }

  function takeBack() {
    while (target !== "kept" && !words(target).length) move(-1);
    write(target, boxes[target].input.value.replace(/[\s,-]*[^\s,-]+[\s,-]*$/, ""));
  }

  function toggleFlush() {
    const kept = boxes.kept.input.value;
    write("kept", /flush/i.test(kept) ? kept.replace(/\s*flush/i, "") : `${kept} flush`);
  }

  function draw() {
    for (const [name, { element, input }] of Object.entries(boxes)) {
      element.hidden = !inUse().includes(name);
      input.placeholder = layout()[name]?.[1] ?? "";
    }
    if (!inUse().includes(target)) aim("kept");
  }

  for (const [name, { input, element }] of Object.entries(boxes)) {
    element.classList.add(name);
    input.addEventListener("focus", () => aim(name));
    input.addEventListener("input", changed);
  }
  const keys = [
    ...RANKS.map((rank) => cardElement(rank, () => add(rank.replace("T", "10")))),
    button("Go", () => write("played", `${boxes.played.input.value} go`)),
    button("Flush", toggleFlush),
    button("Skip", () => move(1)),
    Object.assign(button("⌫", takeBack), { ariaLabel: "Take back the last card" }),
  ];
  // A keyboard types straight into the boxes.
  for (const key of keys) key.tabIndex = -1;
  draw();
  aimFrom(inUse().findLast((name) => words(name).length) ?? "kept");
  return {
    element: h(
      "div",
      { class: "boxes" },
      Object.values(boxes).map((box) => box.element),
    ),
    keypad: h("div", { class: "pack keypad", role: "group", "aria-label": "Ranks" }, keys),
    draw,
    values: () => Object.fromEntries(inUse().map((name) => [name, boxes[name].input.value])),
    clear() {
      for (const { input } of Object.values(boxes)) input.value = "";
      aim("kept");
    },
  };
}

/**
 * The boxes for a game. For two players, the examples are one real deal from the seat chosen.
 * @param {typeof import("./game_options.js").GAMES[string]} game
 * @param {boolean} isDealer
 * @param {boolean} hasShow
 * @returns {Record<string, [number, string]>}
 */
export function layoutFor({ players, kept, thrown, crib }, isDealer, hasShow) {
  const hands = [
    ["6 7 9 J", "3 Q"],
    ["7 8 9 9", "2 K"],
  ];
  const [held, throws] = hands[Number(isDealer)].map((cards) => cards.split(" "));
  const isUsual = players === 2 && kept === 4;
  /** @type {Record<string, [number, string]>} */
  const layout = {
    kept: [kept, held.slice(0, kept).join(" ")],
    thrown: [thrown, throws.slice(0, thrown).join(" ")],
    cut: [1, "6"],
    played: [players * kept, isUsual ? "9 9 J 9 6 8 7 7" : ""],
  };
  if (hasShow && !isUsual) layout.their_hand = [kept, ""];
  if (hasShow) layout.crib_cards = [crib, "2 3 Q K"];
  return layout;
}
