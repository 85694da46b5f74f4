/** Opens any file that the app downloads: an export, a saved game, or a game as text. */

import { askToPersist } from "./backup.js";
import { fromText, goesOnFrom, newId, parsed } from "./data.js";
import { counted, h } from "./dom.js";
import { ask } from "./engine.js";
import { openButton } from "./files.js";
import { Unreachable } from "./notices.js";
import { additions, announce, commit, read, save, savedGame } from "./store.js";

/** @typedef {import("./screen.js").Screen} Screen */

/**
 * @param {string} words
 * @param {Screen} screen
 */
export function openAnyButton(words, screen) {
  return openButton(words, 100, screen, async (text) => {
    const written = !/^\s*[{[]|"cribscore-\w+"/.test(text);
    const isAGame = written || /^cribscore-(game|match)$/.test(parsed(text)?.format ?? "");
    const isADamagedGame = !parsed(text) && text.slice(0, 200).includes('"cribscore-game"');
    await (isAGame || isADamagedGame ? openGame(screen, text, written) : importAll(screen, text));
    askToPersist();
  });
}

/** @param {{id: string, written?: boolean}} game */
export function addressOf({ id, written }) {
  return written
    ? `#/check?${new URLSearchParams({ mode: "game", id })}`
    : `#/play?${new URLSearchParams({ game: id })}`;
}

/**
 * A game that is here already is not added again. If the file has gone further, so does the game.
 * @param {Screen} screen
 * @param {string} record
 * @param {boolean} written
 */
async function openGame(screen, record, written) {
  if (record.length > 1e6) throw new Error("That file is over the limit of 1 MB for a game.");
  const { title } = await ask("verify", { record, is_written: written }).catch((error) => {
    if (!written || error instanceof Unreachable) throw error;
    throw new Error(`That file is not a saved game. ${error.message}`);
  });
  const game = { id: newId(), date: "", title, record, ...(written && { written }) };
  const alike = read().games.filter((here) => Boolean(here.written) === written);
  const ahead = alike.find((here) => goesOnFrom(here, game));
  const behind = alike.find((here) => goesOnFrom(game, here));
  game.id = (ahead ?? behind ?? game).id;
  if (!ahead) await save(game, behind?.record);
  if (screen.isOpen) location.hash = addressOf(game);
}

/**
 * @param {Screen} screen
 * @param {string} text
 */
async function importAll(screen, text) {
  const made = await commit(additions(await checked(text)));
  const [answers, games] = ["attempts", "games"].map(
    (list) => made.filter(({ shelf }) => shelf === list).length,
  );
  const news = `Imported ${counted(answers, "new answer")} and ${counted(games, "new or later game")}.`;
  screen.say(h("p", { class: "panel good" }, made.length ? news : "Nothing in that file was new."));
  announce();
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
    // A written game always opens, if only as text.
    if (written || savedGame(id)?.record === record) continue;
    await ask("verify", { record }).catch((error) => {
      throw error instanceof Unreachable ? error : refusal("holds a damaged game");
    });
  }
  return data;
}
