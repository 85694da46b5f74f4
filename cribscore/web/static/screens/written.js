/** Check a whole game from a score sheet. */

import { remember } from "../address.js";
import { button, counted, h, reportElement, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { gameForm } from "../game_form.js";
import { gameList } from "../game_list.js";
import { isAllStored } from "../store.js";
import { WrittenGame } from "../written_game.js";

/**
 * @typedef {{text: string, deals: string[], title: string, next: string, html: string, style: string}} Answer
 *   From `cribscore/web/checks.py`.
 */

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} address
 */
export function writtenGame(screen, address) {
  const game = new WrittenGame(address.get("id"));
  const entry = gameForm(game.draft ?? { ...Object.fromEntries(address), text: game.text }, edit);
  const isUnsaved = () => entry.sheet.value !== game.text || entry.hasMore();
  const status = h("p", { class: "faint" });
  const list = gameList(screen, "Games that you have checked", describe, (id) => {
    if (id === game.saved?.id) leave();
  });
  const entering = [
    entry.keypad,
    row(
      button("Add deal", () => add(false), { main: true }),
      button("Check it", () => add(true)),
      button("Start afresh", afresh),
    ),
  ];
  /** @type {Answer | undefined} */
  let checked;
  let wantsReport = false;

  const report = screen.answers(
    async () =>
      checked?.text === game.text ? checked : (checked = await check({ text: game.text })),
    (/** @type {Answer} */ answer) => {
      status.textContent = answer.next;
      screen.offer(row(button("Change it", change), button("Start afresh", afresh)));
      const finish = button(
        "Give the final score",
        () => (report.withdraw(), entry.toFinalScore()),
      );
      return [
        h("h2", { class: "unseen" }, "The verdict"),
        h(
          "div",
          { class: "panel good" },
          h("p", {}, `${whereItIs()} ${answer.next}`),
          answer.next && finish,
        ),
        reportElement(answer),
      ];
    },
    () => entry.keypad.isConnected || screen.offer(entering),
  );

  /** @param {Record<string, string | boolean>} question */
  function check(question) {
    return ask("check_game", question).catch((error) => {
      if (error.line && entry.sheet.value === question.text) entry.showLine(error.line);
      throw error;
    });
  }

  function draw() {
    report.withdraw();
    const isChanged = entry.sheet.value !== game.text;
    if (isChanged) status.textContent = game.saved ? "You are changing a saved game." : "";
  }

  function edit() {
    draw();
    game.keepDraft(isUnsaved() ? entry.entered() : null);
  }

  function change() {
    report.withdraw();
    entry.element.scrollIntoView();
  }

  async function afresh() {
    const question = game.saved
      ? "Discard your changes? The game stays as it was last saved."
      : "Discard this game? It has not been saved.";
    if (isUnsaved() && !confirm(question)) return;
    await game.keepDraft(null);
    leave();
  }

  /** For the game that has not been saved yet, which may have a draft of its own. */
  function leave() {
    remember({ mode: "game" });
    dispatchEvent(new Event("hashchange"));
  }

  /**
   * Adds whatever is in the boxes, and saves the game.
   * @param {boolean} showsReport
   * @param {boolean} [isAnother] What the player has said, if they were asked.
   */
  async function add(showsReport, isAnother) {
    wantsReport = showsReport;
    await screen.act(async () => {
      // The engine may still be loading. Nothing can be entered meanwhile, so nothing is overwritten.
      entry.lock(true);
      screen.say(h("p", { class: "panel" }, "Checking…"));
      /** @type {Answer} */
      const answer = await check(entry.question()).finally(() => entry.lock(false));
      if (!screen.isOpen) return;
      if (isAnother === undefined && game.wouldLoseEveryDeal(answer.deals)) return askWhichGame();
      entry.reset(answer.text);
      await game.keep(answer.text, answer.title, Boolean(isAnother));
      if (!screen.isOpen) return;
      checked = answer;
      remember({ mode: "game", id: game.saved?.id ?? "" }, true);
      list.draw();
      status.textContent = answer.next;
      const done = `${isAllStored() ? "Saved" : "Checked"} ${counted(answer.deals.length, "deal")}.`;
      const news = h("p", { class: "panel good" }, `${done} ${answer.title} ${answer.next}`);
      screen.say(!wantsReport && news);
      if (wantsReport) await showReport();
    });
  }

  /** Another game may have been pasted over this one, and only the player knows. */
  function askWhichGame() {
    const words = h("span", {}, "Every deal has changed. Is this still the game that you saved?");
    const answers = h(
      "div",
      { class: "buttons" },
      button("No, keep both", () => add(wantsReport, true)),
      button("Yes, replace it", () => add(wantsReport, false)),
    );
    screen.say(h("div", { class: "panel notice bad" }, words, answers));
  }

  async function showReport() {
    if (await report.renew()) reveal(report.place);
  }

  screen.watch(() => {
    if (isUnsaved() || !game.catchUp()) return;
    entry.reset(game.text);
    draw();
  });
  draw();
  if (game.draft) status.textContent = "Here is what you had entered and not yet saved.";
  else if (game.saved) showReport();
  return h("div", {}, status, entry.element, report.place, list.element);
}

/** @param {import("../data.js").SavedGame} game */
function describe({ written }) {
  return Boolean(written) && "Played with real cards";
}

function whereItIs() {
  return isAllStored() ? "This game is saved on this device." : "This game could not be saved.";
}
