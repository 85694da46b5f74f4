/** One game against bots. Its record is saved after every move. */

import { cardRow } from "../cards.js";
import { newId } from "../data.js";
import { button, byId, fill, h, reasons, row } from "../dom.js";
import { ask } from "../engine.js";
import { pointsForm } from "../fields.js";
import { downloadButton } from "../game_list.js";
import { handToPick } from "../hand.js";
import { askToPersist } from "../backup.js";
import { sumUp } from "../summaries.js";
import { commit, save, savedGame, setting, settingChange } from "../store.js";
import { cardTable } from "../table.js";

/**
 * @typedef {import("../screen.js").Screen} Screen
 * @typedef {object} State From `cribscore/web/table.py`.
 * @property {string} record
 * @property {Record<string, string>} terms
 * @property {string} title
 * @property {number} deal How many have been dealt.
 * @property {boolean} has_won
 * @property {import("../hand.js").Turn} turn
 * @property {import("../table.js").Scene[]} scenes Since the player's last move.
 * @property {import("../table.js").Scene | null} next_deal Given while the last is still on show.
 * @property {string[]} log What has happened in the deal on show.
 * @property {{title: string, aloud: string}[]} shows
 * @property {boolean} can_undo
 * @property {string} if_resigned What the result would be.
 */

// One who goes straight on to another game should not have to wait for this one to be summed up.
const SUM_UP_PAUSE = 2000;

/**
 * @param {Screen} screen
 * @param {State} state
 */
export async function begin(screen, { title, record }) {
  if (!screen.isOpen) return;
  const id = newId();
  await save({ id, title, record });
  askToPersist();
  location.hash = `#/play?game=${id}`;
}

/**
 * @param {Screen} screen
 * @param {import("../data.js").SavedGame} saved
 */
export function gameScreen(screen, { id, record }) {
  const seen = `deal ${id}`; // The setting for a deal that the player has gone on to.
  const table = cardTable();
  const below = h("div");
  const history = h("div");
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  const isBehind = () => (savedGame(id)?.record ?? record) !== record;
  /** @type {string[]} */
  let told = [];
  /** @type {State | undefined} A state whose cards and counts have not all been shown yet. */
  let arriving;
  let result = "";
  let isResigning = false;

  /** @param {() => Record<string, string | boolean>} action */
  async function move(action) {
    await screen.act(async () => {
      const wanted = action();
      // A deal that is played again after an undo has its show again.
      if (wanted.cards && setting(seen)) await commit([settingChange(seen, null)]);
      /** @type {State} */
      const state = await ask("move", { record, ...wanted });
      const { title } = state;
      // If another tab has played on first, this move is not made.
      if (state.record !== record && !(await save({ id, title, record: state.record }, record)))
        return;
      record = state.record;
      spoken.textContent = state.log.filter((line, number) => line !== told[number]).join(" ");
      told = state.log;
      if (wanted.cards || wanted.claim) await arrive(state, state.scenes);
      else draw(state, Boolean(wanted.undo) || setting(seen) === state.deal);
    });
    catchUp();
  }

  function catchUp() {
    if (!isBehind() || !screen.isOpen || screen.isActing) return;
    record = savedGame(id)?.record ?? record;
    move(() => ({}));
  }

  /**
   * The cards come one at a time, and meanwhile the hand waits. The show waits at each hand.
   * @param {State} state
   * @param {import("../table.js").Scene[]} scenes
   */
  async function arrive(state, scenes) {
    arriving = state;
    const laid = scenes[0].pile.map(({ card }) => card);
    for (const control of byId("actions").querySelectorAll("button")) {
      control.disabled = true;
      const isGone = laid.includes(control.dataset.card ?? "") || control.ariaPressed === "true";
      if (isGone) control.style.visibility = "hidden";
    }
    fill(below);
    table.element.scrollIntoView({ block: "nearest" });
    const stop = setting("quick show") ? -1 : scenes.slice(0, -1).findIndex(({ show }) => show);
    await table.play(stop < 0 ? scenes : scenes.slice(0, stop + 1), () => isResigning);
    if (stop < 0) return draw(state, false);
    const goOn = () => screen.act(() => arrive(state, scenes.slice(stop + 1)));
    const next = button("Count on", goOn, { main: true });
    screen.offer(row(next));
    next.focus();
  }

  /**
   * @param {State} state
   * @param {boolean} goesOn Whether to leave a finished deal for the next.
   */
  function draw(state, goesOn) {
    const { turn, next_deal } = state;
    [arriving, result] = [undefined, state.if_resigned];
    const isFresh = goesOn && next_deal !== null;
    table.show((isFresh ? next_deal : state.scenes.at(-1)) ?? state.scenes[0]);
    fill(below, !isFresh && shows(state));
    if (isFresh && setting(seen) !== state.deal) commit([settingChange(seen, state.deal)]);
    resign.hidden = turn.phase === "over";
    const lines = (isFresh ? [] : state.log).map((line) => h("li", {}, line));
    fill(history, h("ul", { class: "log" }, lines));

    // From a fresh hand, it would take back a card of a deal that is no longer on the table.
    const undo = button("Undo", () => move(() => ({ undo: true })), {
      disabled: isFresh || !state.can_undo,
    });
    if (next_deal && !isFresh) {
      const next = button("Next deal", () => (screen.say(), draw(state, true)), { main: true });
      screen.offer(row(next, undo));
    } else if (turn.phase === "over") offerEnd(state);
    else if (turn.phase === "count") offerClaim(turn, undo);
    else offerHand(turn, undo);
    if (!screen.isOpen) return;
    /** @type {HTMLElement | null} */ (byId("actions").querySelector("h2, .main"))?.focus();
    table.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {import("../hand.js").Turn} turn
   * @param {HTMLElement} undo
   */
  function offerHand(turn, undo) {
    const hand = handToPick(turn, (cards) => move(() => ({ cards: cards().join(" ") })));
    const hint = () =>
      screen.act(async () => {
        const { cards, words, figures } = await ask("hint", { record });
        hand.mark(cards);
        const close = button("Close", () => screen.say());
        screen.say(h("div", { class: "panel good hint" }, reasons(words, figures), close));
      });
    screen.offer(
      hand.prompt,
      hand.cards,
      row(
        hand.confirm,
        button("Hint", () => hint().then(catchUp)),
        undo,
      ),
    );
  }

  /**
   * @param {import("../hand.js").Turn} turn
   * @param {HTMLElement} undo
   */
  function offerClaim({ to_count, starter, counting_crib }, undo) {
    screen.offer(
      h("h2", { tabindex: "-1" }, `Count your ${counting_crib ? "crib" : "hand"}`),
      cardRow(to_count, starter),
      pointsForm("Claim", (points) => move(() => ({ claim: true, points: points() })), undo),
    );
  }

  /** @param {State} state */
  function offerEnd({ title, terms, has_won }) {
    const again = () => screen.act(async () => begin(screen, await ask("new_game", terms)));
    const swap = () => screen.act(async () => begin(screen, await ask("other_seat", { record })));
    const review = () =>
      (location.hash = `#/play?${new URLSearchParams({ game: id, review: "1" })}`);
    screen.offer(
      h("h2", { tabindex: "-1", class: has_won && "won" }, title),
      row(button("Play again", again, { main: true }), button("Review", review)),
      row(button("Same deals, other seat", swap)),
    );
    setTimeout(() => sumUp(screen), SUM_UP_PAUSE);
  }

  /** The table first shows all that has happened, so that the score on it is the one that stands. */
  async function askToResign() {
    if (isResigning) return;
    isResigning = true;
    await screen.idle();
    if (arriving) draw(arriving, false);
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    isResigning = false;
    if (screen.isOpen && result && confirm(`Resign this game?\n${result}`))
      move(() => ({ resign: true }));
  }

  const resign = button("Resign", askToResign);
  /** @type {HTMLInputElement} */
  const quick = h("input", {
    type: "checkbox",
    checked: Boolean(setting("quick show")),
    change: () => commit([settingChange("quick show", quick.checked)]),
  });
  screen.watch(catchUp);
  move(() => ({}));
  /** @type {HTMLDetailsElement} */
  const more = h(
    "details",
    { toggle: () => more.open && more.scrollIntoView({ block: "nearest" }) },
    h("summary", {}, "Resign, download and more"),
    row(
      resign,
      downloadButton(() => ({ record })),
      h("a", { href: "#/play" }, "All games"),
    ),
    h("label", {}, quick, " Count the show without waiting for a tap"),
    history,
  );
  return h("div", { class: "game" }, table.element, spoken, below, more);
}

/** @param {State} state */
function shows(state) {
  const counts = state.shows.map(({ title, aloud }) => h("p", {}, h("b", {}, `${title}: `), aloud));
  return counts.length > 0 && h("section", { class: "panel shows" }, counts);
}
