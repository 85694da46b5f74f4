/** Points lost over time, and the player's data in and out. */

import { button, fill, h } from "../dom.js";
import { download, openButton } from "../files.js";
import { merge, read } from "../store.js";
import { KINDS } from "./practise.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 130, 28, 8, 106];
// The line is the mean of this many answers, and the chart has room for so many in all.
const [RECENT, MOST_DOTS] = [10, 200];

export function progressScreen() {
  const charts = h("div");
  const outcome = h("div", { "aria-live": "polite" });

  function draw() {
    const { attempts } = read();
    const panels = Object.entries(KINDS).map(([kind, title]) =>
      panel(
        title,
        attempts.filter((one) => one.kind === kind),
      ),
    );
    fill(
      charts,
      attempts.length
        ? panels
        : h(
            "p",
            {},
            "Nothing yet. ",
            h("a", { href: "#/practise" }, "Practise"),
            ", and your points lost will be charted here.",
          ),
    );
  }

  /** @param {string} text */
  async function imported(text) {
    try {
      const { attempts, games } = merge(text);
      draw();
      return h("p", {}, `Imported. Answers: ${attempts.length}. Games: ${games.length}.`);
    } catch (error) {
      throw new Error(`That file was not imported. ${/** @type {Error} */ (error).message}`, {
        cause: error,
      });
    }
  }

  draw();
  const exported = () => download("cribscore-progress.json", JSON.stringify(read()));
  return h(
    "div",
    {},
    charts,
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Your data"),
      h(
        "p",
        {},
        "Your answers and games stay in this browser. Export them to keep a copy, or to move them to another device. An import adds to what is here.",
      ),
      h(
        "div",
        { class: "row" },
        button("Export", exported),
        openButton("Import", 10, outcome, imported),
      ),
      outcome,
    ),
  );
}

/**
 * @param {string} title
 * @param {import("../store.js").Attempt[]} attempts
 */
function panel(title, attempts) {
  if (!attempts.length) return null;
  const means = attempts.map((_, last) => {
    const recent = attempts.slice(Math.max(last + 1 - RECENT, 0), last + 1);
    return recent.reduce((sum, one) => sum + one.lost, 0) / recent.length;
  });
  const right = attempts.filter((one) => one.right).length;
  const words = `${right} of ${attempts.length} right. Lately you lose ${means[means.length - 1].toFixed(2)} points a hand.`;
  const key = `Each dot is the points lost on one hand, and the line is the mean of the last ${RECENT}.`;
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, title),
    h("p", {}, words),
    chart(attempts, means),
    h("small", {}, key),
  );
}

/**
 * @param {import("../store.js").Attempt[]} attempts
 * @param {number[]} means
 */
function chart(attempts, means) {
  const top = 2 * Math.ceil(attempts.reduce((most, one) => Math.max(most, one.lost), 1) / 2);
  const stride = Math.ceil(attempts.length / MOST_DOTS);
  const shown = attempts
    .map((_, number) => number)
    .filter((number) => (attempts.length - 1 - number) % stride === 0);
  /** @param {number} number */
  const x = (number) =>
    LEFT + 6 + (number / Math.max(attempts.length - 1, 1)) * (WIDTH - LEFT - 12);
  /** @param {number} lost */
  const y = (lost) => BOTTOM - (lost / top) * (BOTTOM - TOP);
  /** @param {number} number */
  const day = (number) => new Date(attempts[number].date).toLocaleDateString();
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Points lost on each hand, over time",
    },
    ...[0, top / 2, top].flatMap((lost) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(lost), y2: y(lost) }),
      svg("text", { x: LEFT - 6, y: y(lost) + 4, "text-anchor": "end" }, String(lost)),
    ]),
    ...shown.map((number) => svg("circle", { cx: x(number), cy: y(attempts[number].lost), r: 3 })),
    svg("polyline", {
      points: shown.map((number) => `${x(number)},${y(means[number])}`).join(" "),
    }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, day(0)),
    svg("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, day(attempts.length - 1)),
  );
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
