/**
 * What is stored of a game from a score sheet. Its text is saved whenever it checks, and meanwhile
 * all that has been entered is kept as a draft. It is the same game however its text is changed.
 */

import { askToPersist } from "./backup.js";
import { linesOf, newId } from "./data.js";
import { commit, save, savedGame, setting, settingChange } from "./store.js";

export class WrittenGame {
  /** @type {import("./data.js").SavedGame | undefined} As this tab last knew it. */
  saved;

  /** @param {string | null} id Null is for a game that has not been saved yet. */
  constructor(id) {
    this.saved = id === null ? undefined : savedGame(id);
    if (id !== null && !this.saved?.written) throw new Error("That game is not on this device.");
  }

  /** As a text box holds it. */
  get text() {
    return this.saved?.record.replace(/\r\n?/g, "\n") ?? "";
  }

  /** @returns {Record<string, string> | undefined} */
  get draft() {
    return setting(this.#draftKey);
  }

  /** @param {Record<string, string> | null} entered Null drops the draft. */
  async keepDraft(entered) {
    await commit([settingChange(this.#draftKey, entered)]);
  }

  /** @param {string[]} deals The lines of a new text. */
  wouldLoseEveryDeal(deals) {
    return Boolean(this.saved) && !linesOf(this.text).some((line) => deals.includes(line));
  }

  /**
   * @param {string} record
   * @param {string} title
   * @param {boolean} isAnother If so, the saved game stays as it is, and this becomes a new one.
   */
  async keep(record, title, isAnother) {
    const draftKey = this.#draftKey;
    if (isAnother) this.saved = undefined;
    if (record !== this.text || title !== this.saved?.title) {
      let id = this.saved?.id ?? newId();
      // If another tab has changed this game meanwhile, both are kept.
      while (!(await save({ id, title, record, written: true }, this.saved?.record))) id = newId();
      this.saved = savedGame(id);
      askToPersist();
    }
    await commit([settingChange(draftKey, null)]);
  }

  /** Takes up another tab's change, and says whether there was one. */
  catchUp() {
    const stored = this.saved && savedGame(this.saved.id);
    const isChanged = Boolean(stored && stored.record !== this.saved?.record);
    if (isChanged) this.saved = stored;
    return isChanged;
  }

  get #draftKey() {
    return `draft ${this.saved?.id ?? ""}`;
  }
}
