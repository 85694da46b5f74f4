/**
 * What every screen has: the dock above the tabs, for its next action and its messages, and the two
 * ways of doing work. A screen that has been left can no longer touch the page.
 */

import { button, byId, fill, h } from "./dom.js";
import { Unreachable } from "./notices.js";
import { onChange } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

const TYPING_PAUSE = 250;
/** @type {AbortController | undefined} */
let current;

export class Screen {
  #signal;
  #isActing = false;
  #running = 0;
  #acted = Promise.resolve();

  constructor() {
    current?.abort();
    current = new AbortController();
    this.#signal = current.signal;
    this.offer();
    this.say();
    this.#working(0);
    // A message is about what was entered, so it goes when that changes.
    addEventListener("input", () => this.say(), { signal: this.#signal, capture: true });
  }

  get isOpen() {
    return !this.#signal.aborted;
  }

  get isActing() {
    return this.#isActing;
  }

  /** Put controls in the dock. @param {...(Child | Child[])} controls */
  offer(...controls) {
    if (this.isOpen) fill(byId("actions"), ...controls);
  }

  /** Put a message in the dock, in place of the last. @param {...Child} message */
  say(...message) {
    if (!this.isOpen) return;
    fill(byId("said"), message);
    byId("messages").scrollTo(0, 0);
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [again] For a failure that may pass.
   */
  fail(error, again) {
    const words = h("span", {}, error instanceof Error ? error.message : String(error));
    const retry = again && error instanceof Unreachable && button("Try again", again);
    this.say(h("div", { class: "panel notice bad", role: "alert" }, words, retry));
  }

  /** @param {() => unknown} changed Called when another tab has changed the stored data. */
  watch(changed) {
    onChange(changed, this.#signal);
  }

  /**
   * Do something that changes things, unless something else is still being done.
   * @param {() => Promise<unknown>} work It reads what it needs from the screen, as it may be run
   *   again after a failure.
   */
  async act(work) {
    if (!this.#isActing) await (this.#acted = this.#do(work));
  }

  /** Waits for whatever is being done. */
  idle() {
    return this.#acted;
  }

  /** @param {() => Promise<unknown>} work */
  async #do(work) {
    this.#isActing = true;
    this.say();
    this.#working(1);
    try {
      await work();
    } catch (error) {
      this.fail(error, () => this.act(work));
    }
    this.#isActing = false;
    this.#working(-1);
  }

  /**
   * A place for the answer to a question that can change. An answer is taken away the moment that
   * its question changes, and one that comes late is dropped.
   * @template Answer
   * @param {() => Promise<Answer | null>} ask Null means that the question is not yet whole.
   * @param {(answer: Answer) => Child | Child[]} draw
   * @param {() => unknown} [withdrawn]
   */
  answers(ask, draw, withdrawn) {
    const place = h("div");
    let latest = 0;

    const withdraw = () => {
      fill(place);
      withdrawn?.();
      return ++latest;
    };

    /** @returns {Promise<boolean>} Whether an answer is shown. */
    const renew = async (pause = 0) => {
      const turn = withdraw();
      const isWanted = () => turn === latest && this.isOpen;
      this.#working(1);
      try {
        // Even with no pause, the screen is in the page before it is answered.
        await new Promise((resolve) => setTimeout(resolve, pause));
        const answer = isWanted() ? await ask() : null;
        if (answer === null || !isWanted()) return false;
        fill(place, draw(answer));
        return true;
      } catch (error) {
        if (isWanted()) this.fail(error, () => (this.say(), renew()));
        return false;
      } finally {
        this.#working(-1);
      }
    };
    return { place, withdraw, renew, renewAfterTyping: () => renew(TYPING_PAUSE) };
  }

  /** @param {number} change */
  #working(change) {
    this.#running += change;
    if (this.isOpen) byId("screen").ariaBusy = this.#running ? "true" : null;
  }
}
