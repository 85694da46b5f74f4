/** The kind of game, my place at the table and the score, as Throw and Check ask for them. */

import { optionIn } from "./address.js";
import { fill, h } from "./dom.js";
import { choice, numberField, selectField } from "./fields.js";

/** Each place is at its distance from the dealer. */
const PLACES = ["mine", "theirs", "second", "third"];
const TWO = { places: ["My crib", "Their crib"], scores: ["My score", "Their score"] };
const WORDS = {
  two: { ...TWO, name: "Two players" },
  three: {
    name: "Three players",
    places: ["I deal", "Right deals", "Left deals"],
    scores: ["My score", "Left's score", "Right's score"],
  },
  four: {
    name: "Partners",
    places: ["I deal", "Right deals", "Partner deals", "Left deals"],
    scores: ["Our score", "Their score"],
  },
  five: { ...TWO, name: "Five-card" },
};
/**
 * @typedef {object} Terms From `game_terms` in `cribscore/web/server.py`.
 * @property {number} players
 * @property {string} variant
 * @property {number} target
 * @property {number} kept
 * @property {number} thrown
 * @property {number} crib
 * @property {boolean[]} own_crib By place.
 */
/** @type {Record<string, Terms>} */
const TERMS = await (await fetch("games.json")).json();
export const GAMES = Object.fromEntries(
  Object.entries(WORDS).map(([key, words]) => [key, { ...words, ...TERMS[key] }]),
);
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
export function gameOptions(fields, changed, names = gameNames()) {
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
    hasScores: () => typed().some(Boolean),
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
      own_crib: game().own_crib[PLACES.indexOf(place)],
      my_score: typed()[0],
      their_score: typed()[1],
      third_score: typed()[2],
    }),
  };
}
