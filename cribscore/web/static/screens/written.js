/** A whole game from a score sheet. Its text is kept with the other games whenever it checks, and
 * meanwhile all that has been entered is kept as a draft. */

import { remember } from "../address.js";
import { dealForm, layoutFor } from "../deal_form.js";
import { linesOf, newId } from "../data.js";
import { button, counted, fill, h, reportElement, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { askToPersist } from "../backup.js";
import { GAMES, gameNames, gameOptions } from "../game_options.js";
import { commit, save, savedGame, setting, settingChange } from "../store.js";

const EXAMPLE = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K";

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function writtenGame(screen, fields) {
  let id = fields.get("id") ?? newId();
  let kept = savedGame(id)?.record;
  if (fields.has("id") && !savedGame(id)?.written)
    throw new Error("That game is not on this device.");
  const draftKey = () => `draft ${kept === undefined ? "" : id}`;
  const draft = setting(draftKey());
  if (draft) fields = new URLSearchParams(Object.entries(draft).filter(([, value]) => value));
  const sheet = h("textarea", {
    rows: "5",
    spellcheck: "false",
    placeholder: EXAMPLE,
    input: edit,
  });
  sheet.value = draft?.text ?? kept ?? "";
  const isBegun = () => Boolean(sheet.value.trim());
  const where = gameOptions(fields, edit, gameNames(["two", "five"]));
  // Once the game has a text, that says what game it is, and who deals.
  const game = () =>
    isBegun() ? GAMES[/^\s*variant\s*:\s*five/im.test(sheet.value) ? "five" : "two"] : where.game();
  const boxes = dealForm(fields, () => layoutFor(game(), where.isDealer(), true), edit);
  const question = () => ({ text: sheet.value, ...boxes.values(), ...where.question() });
  const report = h("div");
  const nextDealer = h("p", { class: "faint" });
  const paste = h("a", { href: location.hash, click: toSheet }, "Paste or type a whole game");
  const entering = [
    boxes.keypad,
    row(
      button("Add deal", () => check(false), { main: true }),
      button("Check it", () => check(true)),
      button("Start afresh", afresh),
    ),
  ];

  function edit() {
    for (const part of [where.seat, ...where.terms]) part.hidden = isBegun();
    if (sheet.value !== kept) nextDealer.textContent = "";
    paste.hidden = isBegun();
    boxes.draw();
    fill(report);
    if (!boxes.keypad.isConnected) screen.offer(entering);
    const entered = { text: sheet.value, ...boxes.values(), ...where.link() };
    const isDraft = sheet.value !== (kept ?? "") || Object.values(boxes.values()).some(Boolean);
    if (isDraft) commit([settingChange(draftKey(), entered)]);
    else dropDraft();
  }

  /** @param {Event} event */
  function toSheet(event) {
    event.preventDefault();
    sheet.focus();
  }

  function dropDraft() {
    if (setting(draftKey())) commit([{ shelf: "settings", id: draftKey(), entry: null }]);
  }

  function afresh() {
    dropDraft();
    [id, kept, sheet.value] = [newId(), undefined, ""];
    boxes.clear();
    where.clearScores();
    remember({ mode: "game" });
    screen.say();
    edit();
  }

  /** Any deal in the boxes is added first. @param {boolean} showsReport */
  function check(showsReport) {
    return screen.act(async () => {
      const asked = question();
      const answer = await ask("check_game", asked);
      if (!screen.isOpen || JSON.stringify(asked) !== JSON.stringify(question())) return;
      sheet.value = answer.text;
      boxes.clear();
      where.clearScores();
      edit();
      await keep(answer.text, answer.title);
      nextDealer.textContent = answer.next;
      if (!showsReport) {
        screen.say(
          h(
            "p",
            { class: "panel good" },
            `${counted(answer.deals, "deal")}. ${answer.title} ${answer.next}`,
          ),
        );
        return;
      }
      fill(report, h("h2", { class: "unseen" }, "The verdict"), reportElement(answer));
      screen.offer(row(button("Change it", edit), button("Start afresh", afresh)));
      reveal(report);
    });
  }

  /**
   * @param {string} record
   * @param {string} title
   */
  async function keep(record, title) {
    if (record === kept) return;
    const earlierDraft = draftKey();
    if (kept !== undefined && !isSameGame(record, kept)) id = newId();
    // If another tab has changed this game meanwhile, both are kept.
    while (!(await save({ id, title, record, written: true }, kept))) id = newId();
    kept = record;
    await commit([{ shelf: "settings", id: earlierDraft, entry: null }]);
    if (screen.isOpen) remember({ mode: "game", id }, true);
    askToPersist();
  }

  screen.watch(() => {
    const stored = savedGame(id)?.record;
    if (stored === undefined || stored === kept || sheet.value !== kept) return;
    sheet.value = kept = stored;
    edit();
  });
  edit();
  if (kept && !draft) check(true);
  return h(
    "div",
    {},
    paste,
    nextDealer,
    where.seat,
    boxes.element,
    where.scores,
    h("div", { class: "fields" }, where.terms),
    h("small", {}, "Give the scores before a deal, or leave them empty to have them counted."),
    h(
      "label",
      { class: "field sheet" },
      "The game so far, a deal to a line. You can paste it.",
      sheet,
    ),
    report,
  );
}

/**
 * Whether a text is an earlier one with deals added, or with one line of several put right.
 * @param {string} text
 * @param {string} earlier
 */
function isSameGame(text, earlier) {
  const lines = new Set(linesOf(text));
  const lost = linesOf(earlier).filter((line) => !lines.has(line));
  const sharesADeal = linesOf(earlier).some(
    (line) => lines.has(line) && !/^[a-z ]+:|^#/i.test(line),
  );
  return lost.length === 0 || (lost.length === 1 && sharesADeal);
}
