/** Points lost over time, and the player's data in and out. */

import { fromText } from "../data.js";
import { button, counted, fill, h, row } from "../dom.js";
import { ask } from "../engine.js";
import { openButton } from "../files.js";
import { Unreachable } from "../notices.js";
import { askToPersist, exportAll } from "../backup.js";
import { additions, commit, read, savedGame } from "../store.js";
import { KINDS } from "./practise.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 130, 28, 8, 106];
// The line is the mean of this many answers, and the chart has room for so many in all.
const [RECENT, MOST_DOTS] = [10, 200];

/** @param {import("../screen.js").Screen} screen */
export function progressScreen(screen) {
  const charts = h("div");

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
    const made = await commit(additions(await checked(text)));
    const [answers, games] = ["attempts", "games"].map(
      (list) => made.filter(({ shelf }) => shelf === list).length,
    );
    const news = `Imported ${counted(answers, "new answer")} and ${counted(games, "new or later game")}.`;
    screen.say(
      h("p", { class: "panel good" }, made.length ? news : "Nothing in that file was new."),
    );
    askToPersist();
    draw();
  }

  draw();
  screen.watch(draw);
  screen.offer(row(button("Export", exportAll), openButton("Import", 100, screen, imported)));
  const about = [
    "Your answers and games stay in this browser. Export them to keep a copy, or to move them to another device. An import adds to what is here.",
    "Safari clears a site's data after a week without a visit, unless the site is on the Home Screen. To put it there, tap Share and then Add to Home Screen. It starts empty, so export first, and import there.",
  ];
  const paragraphs = about.map((words) => h("p", {}, words));
  return h(
    "div",
    {},
    charts,
    h("section", { class: "panel" }, h("h2", {}, "Your data"), paragraphs),
  );
}

/** An export's data, if every part of it will open. @param {string} text */
async function checked(text) {
  /** @param {string} why */
  const refusal = (why) => new Error(`Nothing was imported: that file ${why}.`);
  let data;
  try {
    data = fromText(text);
  } catch (error) {
    throw refusal(/** @type {Error} */ (error).message);
  }
  for (const { id, record, written } of data.games) {
    if (savedGame(id)?.record === record) continue;
    await ask("verify", { record, is_written: Boolean(written) }).catch((error) => {
      throw error instanceof Unreachable ? error : refusal("holds a damaged game");
    });
  }
  return data;
}

/**
 * @param {string} title
 * @param {import("../data.js").Attempt[]} attempts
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
 * @param {import("../data.js").Attempt[]} attempts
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
