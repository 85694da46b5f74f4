/** Picks a hand by tapping the pack, or from text in any notation. */

import { RANKS, captioned, cardElement, nameOf } from "./cards.js";
import { fill, h, row } from "./dom.js";
import { ask } from "./engine.js";
import { form, textField } from "./fields.js";

/**
 * @param {import("./screen.js").Screen} screen
 * @param {object} settings
 * @param {string[]} settings.cards Those picked at first.
 * @param {() => number} settings.size
 * @param {boolean} settings.starterLast
 * @param {() => unknown} settings.changed
 * @param {() => Record<string, string>} [settings.terms] Of the game, for reading typed cards.
 * @param {() => unknown} [settings.toCrib] Called when the typed text says that it is a crib.
 */
export function picker(screen, { cards, size, starterLast, changed, terms, toCrib }) {
  /** @type {string[]} Each card keeps its slot, so an empty text stands for one not yet picked. */
  let picked = Array.from({ length: size() }, (_, place) => cards[place] ?? "");
  const isFull = () => !picked.includes("");
  const slots = h("div", { class: "cards slots", role: "group", "aria-label": "Your cards" });
  const pack = h("div", {
    class: "pack",
    role: "group",
    "aria-label": "The pack. Arrow keys move, and Enter picks.",
    keydown: moveWithin,
  });
  // Black and red by turns, so that the eye finds a suit.
  const keys = [..."CDSH"].flatMap((suit) =>
    RANKS.map((rank) => cardElement(rank + suit, () => toggle(rank + suit))),
  );
  keys.forEach((key, place) => {
    key.tabIndex = place ? -1 : 0;
    key.classList.toggle("first", place % RANKS.length === 0);
  });
  pack.append(...keys);

  const typed = textField("Or type them", "", {
    placeholder: starterLast ? "5 5 5 J with a 5 cut" : "5H 5D 6C 7S JH KD",
  });
  const read = () =>
    screen.act(async () => {
      const text = typed.input.value;
      const answer = await ask("cards", { ...terms?.(), text, starter_last: starterLast });
      if (text !== typed.input.value) return;
      if (answer.is_crib) toCrib?.();
      const room = size() - Number(Boolean(answer.starter));
      if (answer.cards.length > room)
        throw new Error(`That is ${answer.cards.length} cards, and there is room for ${room}.`);
      typed.input.value = "";
      set(picked.map((_, place) => (place < room ? answer.cards[place] : answer.starter) ?? ""));
      if (answer.note) screen.say(h("p", { class: "panel bad" }, answer.note));
    });
  const entry = h(
    "div",
    {},
    pack,
    form(read, row(typed.element, h("button", { class: "button" }, "Read"))),
  );

  /** @param {string} card */
  function toggle(card) {
    if (picked.includes(card)) set(picked.with(picked.indexOf(card), ""));
    else if (!isFull()) set(picked.with(picked.indexOf(""), card));
  }

  /** @param {string[]} next */
  function set(next) {
    picked = next;
    screen.say();
    draw();
    changed();
  }

  /** @param {string[]} next */
  function takeBack(next) {
    set(next);
    keys.find((key) => key.tabIndex === 0)?.focus({ preventScroll: true });
    entry.closest("main")?.scrollTo(0, 0);
  }

  /**
   * @param {string} card
   * @param {number} place
   */
  function slot(card, place) {
    const element = card
      ? cardElement(card, () => takeBack(picked.with(place, "")))
      : h("span", { class: "card empty" });
    if (card) element.setAttribute("aria-label", `Take back the ${nameOf(card)}`);
    return starterLast && place === size() - 1 ? captioned("Starter", element) : element;
  }

  function draw() {
    fill(slots, picked.map(slot));
    for (const key of keys) key.ariaPressed = String(picked.includes(key.dataset.card ?? ""));
    entry.hidden = isFull();
  }

  /** After the size has changed. A starter stays the starter. */
  function resize() {
    const starter = starterLast ? picked.splice(-1) : [];
    const length = size() - starter.length;
    const held = picked.length > length ? picked.filter(Boolean) : picked;
    picked = [...Array.from({ length }, (_, place) => held[place] ?? ""), ...starter];
    draw();
  }

  /** The pack is one stop for the Tab key. @param {KeyboardEvent} event */
  function moveWithin(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    const next = keys.at((keys.findIndex((key) => key === event.target) + step) % keys.length);
    for (const key of keys) key.tabIndex = key === next ? 0 : -1;
    next?.focus();
  }

  draw();
  const clear = () => takeBack(picked.map(() => ""));
  return { slots, entry, clear, resize, isFull, text: () => picked.join("-") };
}
