/** Picks a hand by tapping the pack, or from text in any notation. */

import { RANKS, cardElement, nameOf } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { ask } from "./engine.js";
import { form, textField } from "./fields.js";
import { attempt } from "./notices.js";

/**
 * @param {object} settings
 * @param {string[]} settings.cards Those picked at first.
 * @param {() => number} settings.size
 * @param {boolean} settings.starterLast
 * @param {() => unknown} settings.changed
 */
export function picker({ cards, size, starterLast, changed }) {
  let picked = cards;
  const slots = h("div", { class: "cards", role: "group", "aria-label": "Your cards" });
  const problem = h("div");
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
    attempt(problem, async () => {
      const answer = await ask("cards", { text: typed.input.value, starter_last: starterLast });
      if (answer.cards.length > size())
        throw new Error(`That is ${answer.cards.length} cards, and there is room for ${size()}.`);
      typed.input.value = "";
      set(answer.cards);
    });
  const entry = h(
    "div",
    {},
    pack,
    form(read, h("div", { class: "row" }, typed.element, h("button", { class: "button" }, "Read"))),
    problem,
  );
  const again = button("New hand", () => {
    set([]);
    keys.find((key) => key.tabIndex === 0)?.focus();
  });

  /** @param {string} card */
  function toggle(card) {
    if (picked.includes(card)) set(picked.filter((other) => other !== card));
    else if (picked.length < size()) set([...picked, card]);
  }

  /** @param {string[]} next */
  function set(next) {
    picked = next;
    draw();
    changed();
  }

  /** @param {number} place */
  function slot(place) {
    const card = picked[place];
    const remove = () => {
      set(picked.filter((_, other) => other !== place));
      keys.find((key) => key.tabIndex === 0)?.focus({ preventScroll: true });
    };
    const element = card ? cardElement(card, remove) : h("span", { class: "card empty" });
    if (card) element.setAttribute("aria-label", `Take back the ${nameOf(card)}`);
    element.classList.toggle("apart", starterLast && place === size() - 1);
    return element;
  }

  function draw() {
    picked = picked.slice(0, size());
    fill(
      slots,
      Array.from({ length: size() }, (_, place) => slot(place)),
    );
    for (const key of keys)
      key.setAttribute("aria-pressed", String(picked.includes(key.dataset.card ?? "")));
    entry.hidden = picked.length === size();
    again.hidden = !entry.hidden;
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
  return { slots, entry, again, draw, cards: () => picked, isFull: () => picked.length === size() };
}
