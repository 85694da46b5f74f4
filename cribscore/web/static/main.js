/** Shows the screen that the address names. */

import { current, keepPlace, lastPlace } from "./address.js";
import { byId, fill, h, reveal } from "./dom.js";
import { configuration, start } from "./engine.js";
import { Unreachable, notice } from "./notices.js";
import { lookAfterData } from "./backup.js";
import { checkScreen } from "./screens/check.js";
import { countScreen } from "./screens/count.js";
import { playScreen } from "./screens/play.js";
import { practiseScreen } from "./screens/practise.js";
import { progressScreen } from "./screens/progress.js";
import { throwScreen } from "./screens/throw.js";
import { Screen } from "./screen.js";
import { ignoreSecondTaps } from "./taps.js";

/** @type {Map<string, [string, (screen: Screen, fields: URLSearchParams) => HTMLElement]>} */
const SCREENS = new Map([
  ["throw", ["What to throw", throwScreen]],
  ["count", ["Count a hand", countScreen]],
  ["check", ["Check your play", checkScreen]],
  ["practise", ["Practise", practiseScreen]],
  ["play", ["Play", playScreen]],
  ["progress", ["Your progress", progressScreen]],
]);
const place = byId("screen");

function show() {
  const { screen: name, fields } = current();
  const known = SCREENS.get(name);
  const [title, build] = known ?? ["What to throw", throwScreen];
  let content;
  try {
    if (!known) throw new Error("This link is damaged: there is no such screen.");
    content = build(new Screen(), fields);
  } catch (error) {
    history.replaceState(null, "", `#/${known ? name : "throw"}`);
    const screen = new Screen();
    content = build(screen, new URLSearchParams());
    screen.fail(error);
  }
  keepPlace();
  document.title = `${title} · cribscore`;
  fill(place, h("h1", {}, title), content);
  for (const link of document.querySelectorAll(":is(header, nav) a:not(.brand)")) {
    const isHere = link.getAttribute("href")?.split("?")[0] === `#/${current().screen}`;
    link.ariaCurrent = isHere ? "page" : null;
  }
}

/** A tab goes back to where it was left. From a game, the Play tab goes to the list of games. */
for (const name of ["check", "play"]) {
  document.querySelector(`nav a[href="#/${name}"]`)?.addEventListener("click", (event) => {
    const address = lastPlace(name);
    if (!address || (name === "play" && current().screen === name)) return;
    event.preventDefault();
    location.hash = address;
  });
}
ignoreSecondTaps();
// A failure that may pass is reported with the first question, where it can be tried again.
start().then(
  async () => {
    const { manual } = await configuration();
    if (manual) Object.assign(byId("manual"), { href: manual, hidden: false });
  },
  (error) => error instanceof Unreachable || notice("engine", error.message),
);
await lookAfterData();
addEventListener("hashchange", () => {
  show();
  reveal(place);
});
show();
