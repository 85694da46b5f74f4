/** Check a whole game from a score sheet. */

import { remember } from "../address.js";
import { goesOnFrom, newId } from "../data.js";
import { button, counted, h, reportElement, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { gameForm } from "../game_form.js";
import { gameList } from "../game_list.js";
import { commit, isAllStored } from "../store.js";
import { WrittenGame } from "../written_game.js";

/**
 * @typedef {{text: string, deals: number, title: string, next: string, html: string, style: string}} Answer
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
      return [
        h("h2", { class: "unseen" }, "The verdict"),
        h("p", { class: "panel good" }, `${whereItIs()} ${answer.next}`),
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

  /** Adds whatever is in the boxes, and saves the game. @param {boolean} showsReport */
  async function add(showsReport) {
    wantsReport = showsReport;
    await screen.act(async () => {
      const earlier = game.saved;
      // The engine may still be loading. Nothing can be entered meanwhile, so nothing is overwritten.
      entry.lock(true);
      screen.say(h("p", { class: "panel" }, "Checking…"));
      /** @type {Answer} */
      const answer = await check(entry.question()).finally(() => entry.lock(false));
      if (!screen.isOpen) return;
      entry.reset(answer.text);
      await game.keep(answer.text, answer.title);
      if (!screen.isOpen) return;
      checked = answer;
      remember({ mode: "game", id: game.saved?.id ?? "" }, true);
      list.draw();
      status.textContent = answer.next;
      const news = `${isAllStored() ? "Saved" : "Checked"} ${counted(answer.deals, "deal")}. ${answer.title} ${answer.next}`;
      screen.say(!wantsReport && h("p", { class: "panel good" }, news), offerBoth(earlier));
      if (wantsReport) await showReport();
    });
  }

  /**
   * The new text may be another game that was pasted over this one, and only the player knows.
   * @param {import("../data.js").SavedGame} [earlier]
   */
  function offerBoth(earlier) {
    if (!earlier || !game.saved || goesOnFrom(game.saved, earlier)) return null;
    async function keepBoth() {
      const id = newId();
      screen.say();
      await commit([{ shelf: "games", id, entry: { ...earlier, id } }]);
      list.draw();
    }
    const words = h("span", {}, "This replaces the game as it was saved before.");
    return h("div", { class: "panel notice" }, words, button("Keep both", keepBoth));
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
