/** Says which kind of mistake costs the player most, and whether it is shrinking. */

import { mean } from "./chart.js";
import { h } from "./dom.js";

// With fewer hands or games than these, a change is too likely to be chance.
const FEWEST = { hand: 20, game: 6 };

/**
 * @param {import("./data.js").Attempt[]} answers First answers, the oldest first.
 * @param {import("./record.js").Summary[]} games
 */
export function coachPanel(answers, games) {
  /** @param {boolean} isCounting Version 1 kept no kinds, so its answers say nothing here. */
  const practice = (isCounting) =>
    answers
      .filter(({ kind, answer }) => answer !== undefined && (kind === "count") === isCounting)
      .map(({ mistake, lost }) => (mistake ? { [mistake]: lost } : {}));
  const inGames = games.flatMap(({ mistakes }) => (mistakes ? [mistakes] : []));
  const advice = [
    adviceOn("In games", inGames, "game", (loss) => `${(100 * loss).toFixed(1)}% of a win`),
    adviceOn("In practice", practice(false), "hand", (loss) => `${loss.toFixed(2)} points`),
    adviceOn("In counting", practice(true), "hand", (loss) => `${loss.toFixed(2)} points`),
  ].flat();
  return (
    advice.length > 0 && h("section", { class: "panel" }, h("h2", {}, "What to work on"), advice)
  );
}

/**
 * @param {string} where
 * @param {Record<string, number>[]} losses By kind, for each hand or game in turn.
 * @param {"hand" | "game"} unit
 * @param {(loss: number) => string} worded
 */
function adviceOn(where, losses, unit, worded) {
  /** @param {string} kind @param {Record<string, number>[]} some */
  const cost = (kind, some = losses) => mean(some.map((one) => one[kind] ?? 0));
  const [worst] = [...new Set(losses.flatMap(Object.keys))].sort((a, b) => cost(b) - cost(a));
  if (!worst) return [];
  const half = Math.floor(losses.length / 2);
  const [before, since] = [losses.slice(0, half), losses.slice(half)].map((some) =>
    cost(worst, some),
  );
  let trend = "It is holding steady.";
  if (losses.length < FEWEST[unit]) trend = "It is too soon to say whether it is shrinking.";
  else if (since < 0.7 * before) trend = "It is shrinking.";
  else if (before < 0.7 * since) trend = "It is growing.";
  const href = `#/practise?${new URLSearchParams({ mistake: worst })}`;
  const words = `${where}, you lose most when you have ${worst}: ${worded(cost(worst))} a ${unit}. ${trend} `;
  return [h("p", {}, words, h("a", { href }, "Practise such hands"))];
}
