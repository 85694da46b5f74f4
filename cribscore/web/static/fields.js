/** Labelled controls. */

import { h, row } from "./dom.js";

/**
 * @param {string} label
 * @param {string} value
 * @param {Record<string, string | boolean>} [attributes]
 */
export function textField(label, value, attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", { type: "text", value, ...plain, ...attributes });
  return { input, element: h("label", { class: "field grow" }, label, input) };
}

/**
 * @param {string} label
 * @param {string} value
 */
export function numberField(label, value) {
  return textField(label, value, { inputmode: "numeric" });
}

/**
 * @param {string} label
 * @param {Record<string, string>} options The words for each value.
 * @param {string} value
 */
export function selectField(label, options, value) {
  const items = Object.entries(options).map(([key, words]) =>
    h("option", { value: key, selected: key === value }, words),
  );
  const input = h("select", {}, items);
  return { input, element: h("label", { class: "field grow" }, label, input) };
}

/**
 * One of a few, side by side.
 * @param {string} legend
 * @param {Record<string, string>} options The words for each value.
 * @param {string} value
 * @param {(value: string) => unknown} changed
 */
export function choice(legend, options, value, changed) {
  const radios = Object.entries(options).map(([key, words]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: legend,
        value: key,
        checked: key === value,
        change: () => changed(key),
      }),
      words,
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", { class: "unseen" }, legend), radios);
}

/**
 * @param {() => unknown} submitted
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} children
 */
export function form(submitted, ...children) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    submitted();
  };
  return h("form", { submit }, ...children);
}

/**
 * Asks for the points of a count.
 * @param {string} words On its button.
 * @param {(points: () => string) => unknown} submitted It reads the box when it needs to, so that
 *   a second try sends what is there then.
 * @param {...import("./dom.js").Child} others Further buttons.
 */
export function pointsForm(words, submitted, ...others) {
  const points = numberField("Points", "");
  const send = h("button", { class: "button main" }, words);
  return form(() => submitted(() => points.input.value), row(points.element, send, others));
}
