/** Tells the player what is loading, and what went wrong. */

import { button, fill, h } from "./dom.js";

/** A failure of the server or the network, which may pass. */
export class Unreachable extends Error {}

/** @type {Map<string, HTMLElement>} */
const standing = new Map();
/** @type {WeakMap<Element, object>} The latest work for each place on the page. */
const latest = new WeakMap();

/**
 * A line at the top of every screen. It replaces the last one on its topic; null removes that.
 * @param {string} topic
 * @param {string | null} words
 * @param {number} [share] How much is done, from 0 to 1, for work in progress.
 */
export function notice(topic, words, share) {
  const line =
    standing.get(topic) ??
    h(
      "div",
      { class: share === undefined ? "panel notice bad" : "panel notice" },
      h("span"),
      share !== undefined && h("progress", { "aria-label": "Loading" }),
    );
  standing.set(topic, line);
  if (words === null) {
    line.remove();
    standing.delete(topic);
    return;
  }
  if (line.children[0].textContent !== words) line.children[0].textContent = words;
  line.querySelector("progress")?.setAttribute("value", String(share));
  if (!line.isConnected) document.getElementById("notices")?.append(line);
}

/**
 * Do some work, and put what it gives, or what went wrong, in a place on the page. If other work
 * is started for that place meanwhile, this one's result is dropped.
 * @param {HTMLElement} place
 * @param {() => Promise<import("./dom.js").Child | import("./dom.js").Child[] | void>} work
 * @returns {Promise<boolean>} Whether the work succeeded and was shown.
 */
export async function attempt(place, work) {
  const token = {};
  latest.set(place, token);
  place.setAttribute("aria-busy", "true");
  let succeeded = true;
  let content;
  try {
    content = (await work()) ?? null;
  } catch (error) {
    succeeded = false;
    const again = error instanceof Unreachable && button("Try again", () => attempt(place, work));
    content = h(
      "div",
      { class: "panel notice bad", role: "alert" },
      h("span", {}, error instanceof Error ? error.message : String(error)),
      again,
    );
  }
  if (latest.get(place) !== token) return false;
  place.removeAttribute("aria-busy");
  fill(place, content);
  return succeeded;
}
