/** What concerns the whole app, whichever screen is open. */

import { button, byId, h } from "./dom.js";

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
    h("div", { class: "buttons" }, buttons, button("Close", close)),
  );
  standing.set(topic, line);
  byId("notices").append(line);
}

/** @type {({words: string, share?: number} | null)[]} The first that is there is shown. */
const works = [null, null];

/**
 * Work that the player is waiting for.
 * @param {string | null} words
 * @param {number} [share] How much is done, from 0 to 1.
 */
export function loading(words, share = 0) {
  works[0] = words === null ? null : { words, share };
  drawWork();
}

/**
 * Work in the background.
 * @param {string | null} words
 * @param {number} [share] Without it, the words stand alone.
 */
export function meanwhile(words, share) {
  works[1] = words === null ? null : { words, share };
  drawWork();
}

/** It lies over the top bar, so that nothing moves when it comes or goes. */
function drawWork() {
  const work = works.find(Boolean);
  const bar = byId("loading");
  const [label, progress] = bar.children;
  bar.hidden = !work;
  if (!work) return;
  if (label.textContent !== work.words) label.textContent = work.words;
  progress.toggleAttribute("hidden", work.share === undefined);
  progress.setAttribute("value", String(work.share ?? 0));
}
