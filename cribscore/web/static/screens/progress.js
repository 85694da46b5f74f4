/** The player's record, what to work on, and their data in and out. */

import { exportAll } from "../backup.js";
import { chart, mean, spanFor } from "../chart.js";
import { coachPanel } from "../coach.js";
import { firstAnswers, missedHands } from "../data.js";
import { button, counted, fill, h, row } from "../dom.js";
import { openAnyButton } from "../opening.js";
import { gamesToSumUp, recordPanels, sumUp, summaries } from "../record.js";
import { commit, read } from "../store.js";
import { KINDS } from "./practise.js";

const MOST_MISSED = 50;
const ABOUT = [
  "Your answers and games stay in this browser. Export them to keep a copy, or to move them to another device. An import adds to what is here.",
  "Safari clears a site's data after a week without a visit, unless the site is on the Home Screen. To put it there, tap Share and then Add to Home Screen. It starts empty, so export first, and import there.",
];

/** @param {import("../screen.js").Screen} screen */
export function progressScreen(screen) {
  const place = h("div");
  const clear = button("Clear practice", clearPractice);

  function draw() {
    const attempts = read().attempts.filter(({ kind }) => Object.hasOwn(KINDS, kind));
    const [answers, games, due] = [firstAnswers(attempts), summaries(), gamesToSumUp().length];
    const panels = [
      due > 0 && h("p", { class: "faint" }, `${counted(due, "game")} still to be worked out.`),
      coachPanel(answers, games),
      ...recordPanels(games.filter(({ is_over }) => is_over)),
      ...Object.entries(KINDS).map(([kind, title]) =>
        practicePanel(
          title,
          answers.filter((one) => one.kind === kind),
        ),
      ),
      missedPanel(missedHands(attempts)),
    ];
    const links = [
      h("a", { href: "#/play" }, "Play"),
      " or ",
      h("a", { href: "#/practise" }, "practise"),
    ];
    fill(
      place,
      panels.some(Boolean)
        ? panels
        : h("p", {}, "Nothing yet. ", links, ", and your record will be here."),
    );
    clear.hidden = !read().attempts.length;
  }

  async function clearPractice() {
    const { attempts } = read();
    if (!confirm(`Delete ${counted(attempts.length, "practice answer")}? Your games stay.`)) return;
    await commit(attempts.map(({ id }) => ({ shelf: "attempts", id, entry: null })));
    draw();
  }

  function refresh() {
    draw();
    sumUp(screen, draw);
  }

  refresh();
  screen.watch(refresh);
  screen.offer(row(button("Export", exportAll), openAnyButton("Import", screen)));
  const about = ABOUT.map((words) => h("p", {}, words));
  return h(
    "div",
    {},
    place,
    h("section", { class: "panel" }, h("h2", {}, "Your data"), about, clear),
  );
}

/**
 * @param {string} title
 * @param {import("../data.js").Attempt[]} answers
 */
function practicePanel(title, answers) {
  if (!answers.length) return null;
  const span = spanFor(answers.length);
  const lately = mean(answers.slice(-span).map(({ lost }) => lost)).toFixed(2);
  const right = answers.filter((one) => one.right).length;
  const points = answers.map(({ date, lost }) => ({ date, value: lost }));
  const key = `Each dot is the points lost on your first answer to a hand, and the line is the mean of the last ${span}.`;
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, title),
    h("p", {}, `${right} of ${answers.length} right. Lately you lose ${lately} points a hand.`),
    chart("Points lost on each hand, over time", points),
    h("small", {}, key),
  );
}

/** @param {import("../data.js").Attempt[]} missed */
function missedPanel(missed) {
  const entries = missed
    .slice(-MOST_MISSED)
    .reverse()
    .map(({ kind, seed, date, mistake, lost }) => {
      const href = `#/practise?${new URLSearchParams({ mode: kind, seed })}`;
      const about = `${new Date(date).toLocaleDateString()} · lost ${lost.toFixed(1)}`;
      const title = /** @type {Record<string, string>} */ (KINDS)[kind];
      return h(
        "li",
        {},
        h("a", { href }, mistake ? `${title}: ${mistake}` : title),
        h("small", {}, about),
      );
    });
  const summary = h("summary", {}, `${counted(missed.length, "missed hand")} to try again`);
  return (
    missed.length > 0 &&
    h("details", { class: "panel" }, summary, h("ul", { class: "games" }, entries))
  );
}
