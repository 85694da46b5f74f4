/** The player's record, what to work on, and their data in and out. */

import { exportAll } from "../backup.js";
import { chart, mean, spanFor } from "../chart.js";
import { coachPanel } from "../coach.js";
import { firstAnswers, missedHands } from "../data.js";
import { button, counted, fill, h, row } from "../dom.js";
import { addressOf, openAnyButton } from "../opening.js";
import { recordPanels } from "../record.js";
import { commit, read } from "../store.js";
import { finishedGames, gamesToSumUp, refusedGames, sumUp } from "../summaries.js";
import { KINDS, pointsLost } from "./practise.js";

const MOST_MISSED = 50;
const ABOUT = [
  "Your answers and games stay in this browser. Export them to keep a copy, or to move them to another device. An import adds to what is here.",
  "Safari clears a site's data after a week without a visit, unless the site is on the Home Screen. To put it there, tap Share and then Add to Home Screen. It starts empty, so export first, and import there.",
];

/** @param {import("../screen.js").Screen} screen */
export function progressScreen(screen) {
  const place = h("div");
  const coach = coachPanel(screen);
  const clear = button("Clear practice", clearPractice);

  function draw() {
    const attempts = read().attempts.filter(({ kind }) => Object.hasOwn(KINDS, kind));
    const [answers, due] = [firstAnswers(attempts), gamesToSumUp().length];
    const { games, replays } = finishedGames();
    const leftOut = `Your record leaves out ${counted(replays, "game")} in which you had seen the cards before.`;
    if (!due) coach.update(answers, games);
    const panels = [
      due > 0 && h("p", { class: "faint" }, `Working out ${counted(due, "game")}…`),
      ...refusedGames().map((game) =>
        h(
          "p",
          { class: "panel bad" },
          "One game is not in your record, because part of it cannot be read. Open it to see why: ",
          h("a", { href: addressOf(game) }, game.title),
        ),
      ),
      ...recordPanels(games),
      replays > 0 && h("p", { class: "faint" }, leftOut),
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
    coach.element,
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
  const average = span > 1 ? `Over your last ${span} hands, you lost ${lately} points a hand.` : "";
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, title),
    h("p", {}, `You got ${right} of ${counted(answers.length, "new hand")} right. ${average}`),
    chart(
      "Points lost on each hand, over time",
      points,
      "the points lost by your first answer to a hand",
    ),
  );
}

/** @param {import("../data.js").Attempt[]} missed */
function missedPanel(missed) {
  const entries = missed
    .slice(-MOST_MISSED)
    .reverse()
    .map(({ kind, seed, date, mistake, lost }) => {
      const href = `#/practise?${new URLSearchParams({ mode: kind, seed })}`;
      const cost = pointsLost(lost);
      const about = [new Date(date).toLocaleDateString(), cost && ` · cost ${cost}`];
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
