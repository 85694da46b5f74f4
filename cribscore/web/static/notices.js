/** What concerns the whole app, whichever screen is open. */

import { byId, h } from "./dom.js";

/** A failure of the server or the network, which may pass. */
export class Unreachable extends Error {}

/** @type {Map<string, HTMLElement>} */
const standing = new Map();

/**
 * A line in the dock. It replaces the last one on its topic, and null removes that.
 * @param {string} topic
 * @param {string | null} words
 * @param {...HTMLElement} buttons
 */
export function notice(topic, words, ...buttons) {
  standing.get(topic)?.remove();
  if (words === null) return;
  const close = () => notice(topic, null);
  const line = h(
    "div",
    { class: "panel notice bad" },
    h("span", {}, words),
    buttons,
    h("button", { type: "button", class: "button", click: close }, "Close"),
  );
  standing.set(topic, line);
  byId("notices").append(line);
}

/**
 * It lies over the top bar, so that nothing moves when it comes or goes.
 * @param {string | null} words
 * @param {number} [share] How much is done, from 0 to 1.
 */
export function loading(words, share = 0) {
  const bar = byId("loading");
  bar.hidden = words === null;
  if (bar.children[0].textContent !== words) bar.children[0].textContent = words;
  bar.children[1].setAttribute("value", String(share));
}
