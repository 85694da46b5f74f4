/** Builds elements. Strings become text nodes, so nobody's words can become markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | ((event: any) => unknown)>} [attributes] A function
 *   listens for the event of that name, and false leaves an attribute out.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} words
 * @param {() => unknown} click
 * @param {{main?: boolean, disabled?: boolean}} [looks]
 */
export function button(words, click, { main = false, disabled = false } = {}) {
  return h(
    "button",
    { type: "button", class: main ? "button main" : "button", click, disabled },
    words,
  );
}

/**
 * A heading that takes the focus, so that a screen reader hears what has come.
 * @param {Element} container
 */
export function focusHeading(container) {
  const heading = container.querySelector("h1, h2");
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.parentElement?.scrollIntoView({ block: heading.matches("h1") ? "start" : "nearest" });
}

/**
 * A report that the library wrote and escaped. Its style stays within it.
 * @param {{html: string, style: string}} report
 */
export function reportElement({ html, style }) {
  const host = h("div");
  const body = h("div", { class: "report" });
  body.innerHTML = html;
  host.attachShadow({ mode: "open" }).append(h("style", {}, style), body);
  return host;
}
