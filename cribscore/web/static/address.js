/** The part of the address after the #, which names a screen and what is on it. */

import { isCard } from "./cards.js";
import { commit, savedGame, setting, settingChange } from "./store.js";

export function current() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { screen: path || "throw", fields: new URLSearchParams(query) };
}

/**
 * Give what is on the screen an address of its own, which the back button returns to.
 * @param {Record<string, string>} fields Empty ones are left out.
 * @param {boolean} [isInPassing] It then replaces the last address, as while a number is typed.
 */
export function remember(fields, isInPassing = false) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  if (query === current().fields.toString()) return;
  history[isInPassing ? "replaceState" : "pushState"](null, "", `#/${current().screen}?${query}`);
  keepPlace();
}

/** On Check and Play there is work under way, which their tabs go back to. */
export function keepPlace() {
  const { screen, fields } = current();
  const names = { check: ["check", `check ${fields.get("mode") ?? "deal"}`], play: ["play"] }[
    screen
  ];
  if (Array.isArray(names))
    commit(names.map((name) => settingChange(`place ${name}`, location.hash)));
}

/**
 * The address at which the player left a screen, unless its game has been deleted since.
 * @param {string} name
 * @returns {string | undefined}
 */
export function lastPlace(name) {
  const address = setting(`place ${name}`);
  const fields = new URLSearchParams(address?.split("?")[1]);
  const id = name === "play" ? fields.get("game") : fields.get("id");
  return id === null || savedGame(id) ? address : undefined;
}

/**
 * @param {URLSearchParams} fields
 * @param {number} most
 */
export function cardsIn(fields, most) {
  const cards = fields.get("cards")?.split("-") ?? [];
  if (cards.length > most || !cards.every(isCard))
    throw new Error("This link is damaged: its cards cannot be read.");
  return cards;
}

/**
 * A field that must have one of some values. The first is its default.
 * @param {URLSearchParams} fields
 * @param {string} name
 * @param {Record<string, string>} options
 */
export function optionIn(fields, name, options) {
  const value = fields.get(name) ?? Object.keys(options)[0];
  if (!Object.hasOwn(options, value))
    throw new Error(`This link is damaged: its ${name} cannot be read.`);
  return value;
}
