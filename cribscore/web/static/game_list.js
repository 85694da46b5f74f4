/** The list of saved games, to open, download or delete. */

import { isInProgress } from "./data.js";
import { button, fill, h, row } from "./dom.js";
import { download } from "./files.js";
import { addressOf } from "./opening.js";
import { commit, read, setting, settingChange } from "./store.js";

/** @typedef {import("./data.js").SavedGame} SavedGame */

const LISTED_AT_FIRST = 20;

/**
 * @param {import("./screen.js").Screen} screen
 * @param {string} title
 * @param {(game: SavedGame) => string | false} describe False leaves a game out.
 * @param {(id: string) => unknown} [deleted]
 */
export function gameList(screen, title, describe, deleted) {
  const element = h("div");
  let listed = LISTED_AT_FIRST;

  /** @param {SavedGame} game */
  async function remove(game) {
    const { id } = game;
    const inRecord = game.written ? "If it was finished, it will" : "It will";
    const question = [
      "Delete this game?",
      game.title,
      !isInProgress(game) && `${inRecord} no longer count in your record on Progress.`,
      setting(`draft ${id}`) && "What you have entered for it since it was saved will go too.",
    ];
    if (!confirm(question.filter(Boolean).join("\n"))) return;
    const kept = ["summary", "draft", "deal"].map((name) => settingChange(`${name} ${id}`, null));
    await commit([{ shelf: "games", id, entry: null }, ...kept]);
    draw();
    deleted?.(id);
  }

  /** @param {SavedGame} game */
  function entry(game) {
    return h(
      "li",
      {},
      h("a", { href: addressOf(game) }, game.title),
      h("small", {}, `${describe(game)} · ${new Date(game.date).toLocaleDateString()}`),
      row(
        downloadButton(() => game),
        button("Delete", () => remove(game)),
      ),
    );
  }

  function draw() {
    const games = read().games.filter(describe).reverse();
    const more = button("Show more", () => ((listed *= 4), draw()));
    const section = h(
      "section",
      { class: "panel" },
      h("h2", {}, title),
      h("ul", { class: "games" }, games.slice(0, listed).map(entry)),
      games.length > listed && more,
    );
    fill(element, games.length > 0 && section);
  }

  draw();
  screen.watch(draw);
  return { element, draw };
}

/** @param {() => {record: string, written?: boolean}} game It may have moved on by the click. */
export function downloadButton(game) {
  const name = `cribbage-game.${game().written ? "txt" : "json"}`;
  return button("Download", () => download(name, game().record));
}
