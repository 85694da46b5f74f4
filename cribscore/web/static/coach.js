/** Shows what `cribscore/web/coach.py` says the player should work on. */

import { fill, h } from "./dom.js";
import { ask } from "./engine.js";
import { Unreachable } from "./notices.js";

/**
 * @typedef {{words: string, kind: string, mistake: string}} Tip
 * @typedef {{title: string, tips: Tip[], trend: string}} Topic
 */

// The coach looks no further back than this, and a request has a limit.
const MOST_SENT = 1000;

/** @param {import("./screen.js").Screen} screen */
export function coachPanel(screen) {
  const element = h("section", { class: "panel coach", hidden: true });
  let latest = "";

  /** @param {...import("./dom.js").Child} parts */
  function show(...parts) {
    fill(element, h("h2", {}, "What to work on"), parts);
    element.hidden = !parts.length;
  }

  /**
   * @param {import("./data.js").Attempt[]} answers First answers, the oldest first.
   * @param {import("./summaries.js").Summary[]} games
   */
  async function update(answers, games) {
    const kinds = [...new Set(answers.map(({ kind }) => kind))];
    const question = {
      answers: kinds.flatMap((kind) =>
        answers.filter((one) => one.kind === kind).slice(-MOST_SENT),
      ),
      games: games.slice(-MOST_SENT).map(({ sort, judged, mistakes, was_resigned }) => ({
        sort,
        judged,
        mistakes,
        was_resigned,
      })),
    };
    const asked = JSON.stringify(question);
    if (asked === latest) return;
    latest = asked;
    if (!answers.length && !games.length) return show();
    show(h("p", { class: "faint" }, "Working it out…"));
    try {
      const { topics } = await ask("advice", question);
      if (asked === latest) show(...topics.flatMap(drawn));
    } catch (error) {
      if (asked !== latest) return;
      latest = "";
      // The rest of Progress needs no engine, and the dock already says why there is none.
      if (error instanceof Unreachable)
        show(h("p", {}, "This cannot be worked out until the app can reach its server."));
      else (show(), screen.fail(error));
    }
  }

  return { element, update };
}

/** @param {Topic} topic */
function drawn({ title, tips, trend }) {
  const said = tips.map(({ words, kind, mistake }) => {
    const href = `#/practise?${new URLSearchParams({ mode: kind, mistake })}`;
    return h("p", {}, `${words} `, kind && h("a", { href }, "Practise such hands"));
  });
  return [h("h3", {}, title), ...said, h("p", {}, trend)];
}
