/** Check a deal, or a whole game, that was played with real cards. */

import { lastPlace, optionIn, remember } from "../address.js";
import { dealForm, layoutFor } from "../deal_form.js";
import { button, h, reportElement, reveal, row } from "../dom.js";
import { ask } from "../engine.js";
import { choice, form } from "../fields.js";
import { gameOptions } from "../game_options.js";
import { writtenGame } from "./written.js";

const MODES = { deal: "One deal", game: "A whole game" };

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
export function checkScreen(screen, fields) {
  const mode = optionIn(fields, "mode", MODES);
  return h(
    "div",
    {},
    choice(
      "What is checked",
      MODES,
      mode,
      (value) => (location.hash = lastPlace(`check ${value}`) ?? `#/check?mode=${value}`),
    ),
    (mode === "deal" ? oneDeal : writtenGame)(screen, fields),
  );
}

/**
 * @param {import("../screen.js").Screen} screen
 * @param {URLSearchParams} fields
 */
function oneDeal(screen, fields) {
  const where = gameOptions(fields, () => (boxes.draw(), changed()));
  const layout = () => layoutFor(where.game(), where.isDealer(), false);
  const boxes = dealForm(fields, layout, changed);
  const afresh = button("Start afresh", () => {
    boxes.clear();
    where.clearScores();
    remember(where.link());
    fields.delete("editing");
    edit();
  });
  const entering = [boxes.keypad, row(button("Check it", check, { main: true }), afresh)];
  const result = screen.answers(
    () => ask("check", { ...boxes.values(), ...where.question() }),
    (report) => {
      screen.offer(
        row(
          button("Change it", edit),
          button("Start afresh", () => afresh.click()),
        ),
      );
      return [h("h2", { class: "unseen" }, "The verdict"), reportElement(report)];
    },
    () => screen.offer(entering),
  );

  function changed() {
    remember({ ...boxes.values(), ...where.link(), editing: "1" }, fields.has("editing"));
    fields.set("editing", "1");
    result.withdraw();
  }

  function edit() {
    screen.say();
    result.withdraw();
  }

  async function check() {
    screen.say();
    remember({ ...boxes.values(), ...where.link() }, fields.has("editing"));
    fields.delete("editing");
    if (await result.renew()) reveal(result.place);
  }

  result.withdraw();
  if (fields.has("kept") && !fields.has("editing"))
    result.renew().then((isShown) => isShown && reveal(result.place));
  const entry = form(
    check,
    where.seat,
    boxes.element,
    where.scores,
    h("div", { class: "fields" }, where.terms),
    h("small", {}, "Give the scores before the deal. The throw alone is enough, and so are ranks."),
    h("button", { hidden: true }),
  );
  return h("div", {}, entry, result.place);
}
