/** Starts a game, or goes back to one. */

import { button, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { form, selectField, submitButton } from "../fields.js";
import { openButton } from "../files.js";
import { attempt } from "../notices.js";
import { newId, read, update } from "../store.js";
import { downloadButton, gameTable, save } from "./game.js";

const BOTS = {
  random: "Random",
  easy: "Easy",
  medium: "Medium",
  greedy: "Greedy (good)",
  quick: "Quick (strong)",
  expert: "Expert",
};
const GAMES = {
  "six-card 121": "Six-card, to 121",
  "six-card 61": "Six-card, to 61",
  "five-card 61": "Five-card, to 61",
};
const COUNTING = { automatic: "Counted for me", manual: "I count my own", muggins: "Muggins" };

/** @param {URLSearchParams} fields */
export function playScreen(fields) {
  const id = fields.get("game");
  if (id === null) return lobby();
  const saved = read().games.find((game) => game.id === id);
  if (!saved) throw new Error("That game is not on this device.");
  return gameTable(saved);
}

function lobby() {
  const bot = selectField("Opponent", BOTS, "medium");
  const game = selectField("Game", GAMES, "six-card 121");
  const counting = selectField("Counting", COUNTING, "automatic");
  const problem = h("div");
  const list = h("div");

  /** @param {import("./game.js").State} state */
  function begin(state) {
    const id = newId();
    save(id, state);
    location.hash = `#/play?game=${id}`;
  }

  const deal = () =>
    attempt(problem, async () => {
      const [variant, target] = game.input.value.split(" ");
      begin(
        await ask("new_game", {
          bot: bot.input.value,
          variant,
          target,
          counting: counting.input.value,
        }),
      );
    });

  /** @param {import("../store.js").SavedGame} saved */
  function entry(saved) {
    function remove() {
      if (!confirm(`Delete this game? ${saved.title}`)) return;
      update((data) => (data.games = data.games.filter((other) => other.id !== saved.id)));
      drawList();
    }
    const link = h("a", { href: `#/play?${new URLSearchParams({ game: saved.id })}` }, saved.title);
    const about = h(
      "div",
      { class: "grow" },
      link,
      h("br"),
      h("small", {}, new Date(saved.date).toLocaleString()),
    );
    return h(
      "li",
      { class: "row" },
      about,
      downloadButton(() => saved.record),
      button("Delete", remove),
    );
  }

  function drawList() {
    const games = read().games.toSorted(
      (first, second) => Date.parse(second.date) - Date.parse(first.date),
    );
    fill(
      list,
      games.length > 0 &&
        h(
          "section",
          { class: "panel" },
          h("h2", {}, "Your games"),
          h("ul", { class: "games" }, games.map(entry)),
        ),
    );
  }

  drawList();
  const open = openButton("Open a saved game", 1, problem, async (record) =>
    begin(await ask("move", { record })),
  );
  const terms = form(
    deal,
    h("div", { class: "row wide" }, bot.element, game.element, counting.element),
    h("div", { class: "row" }, submitButton("Deal"), open),
  );
  return h(
    "div",
    {},
    h("section", { class: "panel" }, h("h2", {}, "A new game"), terms, problem),
    list,
  );
}
