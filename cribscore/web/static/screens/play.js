/** Starts a game, or goes back to one. */

import { button, h, row } from "../dom.js";
import { ask } from "../engine.js";
import { selectField } from "../fields.js";
import { openAnyButton } from "../opening.js";
import { reviewScreen } from "./review.js";
import { gameList } from "../game_list.js";
import { GAMES, gameNames } from "../game_options.js";
import { commit, savedGame, setting, settingChange } from "../store.js";
import { begin, gameScreen } from "./game.js";

/** @type {Record<string, string>} */
const BOTS = {
  random: "Random",
  easy: "Easy",
  medium: "Medium",
  greedy: "Greedy (good)",
  quick: "Quick (strong)",
  expert: "Expert",
};
const TARGETS = { "": "The usual", 61: "61", 121: "121", 181: "181" };
/** @type {Record<string, string>} */
const COUNTING = { automatic: "Counted for me", manual: "I count my own", muggins: "Muggins" };

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function playScreen(screen, fields) {
  const id = fields.get("game");
  if (id === null) return lobby(screen);
  const saved = savedGame(id);
  if (!saved || saved.written) throw new Error("That game is not on this device.");
  return fields.has("review") ? reviewScreen(screen, saved, fields) : gameScreen(screen, saved);
}

/** @param {import("../screen.js").Screen} screen */
function lobby(screen) {
  const last = {
    bot: "medium",
    game: "two",
    target: "",
    counting: "automatic",
    ...setting("game"),
  };
  const fields = {
    game: selectField("Game", gameNames(), last.game),
    bot: selectField("Opponent", BOTS, last.bot),
    target: selectField("Target", TARGETS, last.target),
    counting: selectField("Counting", COUNTING, last.counting),
  };
  const list = gameList(screen, "Your games", kindOf).element;

  const deal = () =>
    screen.act(async () => {
      const chosen = Object.fromEntries(
        Object.entries(fields).map(([name, { input }]) => [name, input.value]),
      );
      const { players, variant } = GAMES[chosen.game];
      await commit([settingChange("game", chosen)]);
      await begin(screen, await ask("new_game", { ...chosen, players: String(players), variant }));
    });

  const open = openAnyButton("Open a saved game", screen);
  screen.offer(row(button("Deal", deal, { main: true }), open));
  const terms = h(
    "div",
    { class: "fields wide" },
    Object.values(fields).map((one) => one.element),
  );
  return h("div", {}, h("section", { class: "panel" }, h("h2", {}, "A new game"), terms), list);
}

/** @param {import("../data.js").SavedGame} saved */
function kindOf({ record, written }) {
  if (written) return "Played with real cards";
  try {
    const { rules, meta } = JSON.parse(record);
    const game = Object.values(GAMES).find(
      ({ players, variant }) =>
        players === rules.players && variant === (rules.variant ?? "six-card"),
    );
    const bot = Object.hasOwn(BOTS, meta.bot) ? meta.bot : "expert";
    const counting = rules.counting !== "automatic" && COUNTING[rules.counting];
    return [`${game?.name} to ${rules.target}`, `against ${bot}`, counting]
      .filter(Boolean)
      .join(" · ");
  } catch {
    return "A damaged game";
  }
}
