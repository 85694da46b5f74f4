/** Shows the screen that the address names. */

import { current } from "./address.js";
import { fill, focusHeading, h } from "./dom.js";
import { start } from "./engine.js";
import { Unreachable, notice } from "./notices.js";
import { checkScreen } from "./screens/check.js";
import { countScreen } from "./screens/count.js";
import { playScreen } from "./screens/play.js";
import { practiseScreen } from "./screens/practise.js";
import { progressScreen } from "./screens/progress.js";
import { throwScreen } from "./screens/throw.js";

/** @type {Map<string, [string, (fields: URLSearchParams) => HTMLElement]>} */
const SCREENS = new Map([
  ["throw", ["What to throw", throwScreen]],
  ["count", ["Count a hand", countScreen]],
  ["check", ["Check a deal", checkScreen]],
  ["practise", ["Practise", practiseScreen]],
  ["play", ["Play", playScreen]],
  ["progress", ["Your progress", progressScreen]],
]);
const place = /** @type {HTMLElement} */ (document.getElementById("screen"));

function show() {
  const { screen, fields } = current();
  const known = SCREENS.get(screen);
  const [title, build] = known ?? ["What to throw", throwScreen];
  let problem = known ? null : "This link is damaged: there is no such screen.";
  let content;
  try {
    content = build(known ? fields : new URLSearchParams());
  } catch (error) {
    problem = /** @type {Error} */ (error).message;
    content = build(new URLSearchParams());
  }
  if (!known) history.replaceState(null, "", "#/throw");
  notice("link", problem);
  document.title = `${title} · cribscore`;
  fill(place, h("h1", {}, title), content);
  for (const link of document.querySelectorAll("header a:not(.brand)")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${current().screen}` ? "page" : null;
  }
}

addEventListener("hashchange", () => {
  show();
  focusHeading(place);
  scrollTo(0, 0);
});
show();
// A failure that may pass is reported with the first question, where it can be tried again.
start().catch((error) => error instanceof Unreachable || notice("engine", error.message));
