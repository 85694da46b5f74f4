/** The kind of game, my place at the table and the score, as Throw and Check ask for them. */

import { optionIn } from "./address.js";
import { fill, h } from "./dom.js";
import { choice, numberField, selectField } from "./fields.js";

/** Each place is at its distance from the dealer. */
const PLACES = ["mine", "theirs", "second", "third"];
const TWO = {
  players: 2,
  variant: "six-card",
  target: 121,
  kept: 4,
  thrown: 2,
  places: ["My crib", "Their crib"],
  scores: ["My score", "Their score"],
};
/** @type {Record<string, typeof TWO & {name: string}>} */
export const GAMES = {
  two: { ...TWO, name: "Two players" },
  three: {
    ...TWO,
    name: "Three players",
    players: 3,
    thrown: 1,
    places: ["I deal", "Right deals", "Left deals"],
    scores: ["My score", "Left's score", "Right's score"],
  },
  four: {
    ...TWO,
    name: "Partners",
    players: 4,
    thrown: 1,
    places: ["I deal", "Right deals", "Partner deals", "Left deals"],
    scores: ["Our score", "Their score"],
  },
  five: { ...TWO, name: "Five-card", variant: "five-card", target: 61, kept: 3 },
};
const SCORES = ["me", "them", "third"];

/** @param {string[]} keys */
export function gameNames(keys = Object.keys(GAMES)) {
  return Object.fromEntries(keys.map((key) => [key, GAMES[key].name]));
}

/**
 * @param {URLSearchParams} fields
 * @param {(isTyping: boolean) => unknown} changed
 * @param {Record<string, string>} names The games on offer.
 */
export function seating(fields, changed, names = gameNames()) {
  const kind = selectField("Game", names, optionIn(fields, "game", names));
  const target = numberField("Target", fields.get("to") ?? "");
  const boxes = SCORES.map((name) => numberField("", fields.get(name) ?? ""));
  const game = () => GAMES[kind.input.value];
  const places = () => Object.fromEntries(game().places.map((words, at) => [PLACES[at], words]));
  const typed = () => boxes.map(({ input }, at) => (at < game().scores.length ? input.value : ""));
  let place = optionIn(fields, "crib", places());
  const seat = h("div");

  function draw() {
    if (!(place in places())) place = "theirs";
    fill(
      seat,
      choice("Who deals", places(), place, (value) => ((place = value), changed(false))),
    );
    target.input.placeholder = String(game().target);
    boxes.forEach(({ element, input }, at) => {
      fill(element, game().scores[at], input);
      element.hidden = at >= game().scores.length;
    });
  }

  kind.input.addEventListener("change", () => (draw(), changed(false)));
  for (const { input } of [target, ...boxes]) input.addEventListener("input", () => changed(true));
  draw();
  return {
    game,
    seat,
    terms: [kind.element, target.element],
    scores: h(
      "div",
      { class: "fields" },
      boxes.map((box) => box.element),
    ),
    isDealer: () => place === "mine",
    clearScores: () => boxes.forEach(({ input }) => (input.value = "")),
    /** As the address has it. */
    link: () => ({
      crib: place,
      game: kind.input.value === "two" ? "" : kind.input.value,
      to: target.input.value,
      ...Object.fromEntries(typed().map((score, at) => [SCORES[at], score])),
    }),
    /** As the library takes it. */
    question: () => ({
      players: String(game().players),
      variant: game().variant,
      target: target.input.value,
      from_dealer: String(PLACES.indexOf(place)),
      own_crib: PLACES.indexOf(place) % game().scores.length === 0,
      my_score: typed()[0],
      their_score: typed()[1],
      third_score: typed()[2],
    }),
  };
}
