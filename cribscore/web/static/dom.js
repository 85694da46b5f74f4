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

/** @param {...(Child | Child[])} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** One of the page's own parts. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Bring what has come into sight. Its heading takes the focus, so that a screen reader hears it.
 * @param {Element} container
 */
export function reveal(container) {
  const heading = container.querySelector("h1, h2");
  if (heading instanceof HTMLElement) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
  container.scrollIntoView({ block: "start" });
}

/**
 * A report that the library wrote and escaped. Its style and its links stay within it, and its
 * deals start folded.
 * @param {{html: string, style: string}} report
 */
export function reportElement({ html, style }) {
  const host = h("div");
  const body = h("div", { class: "report" });
  body.innerHTML = html;
  for (const deal of body.querySelectorAll("details")) deal.open = false;
  for (const link of body.querySelectorAll("a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      body.querySelector(`${link.hash} details`)?.toggleAttribute("open", true);
      body.querySelector(link.hash)?.scrollIntoView();
    });
  }
  host.attachShadow({ mode: "open" }).append(h("style", {}, style), body);
  return host;
}

/**
 * As in "1 game" and "2 games".
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * One sentence, with the figures a tap away.
 * @param {string} words
 * @param {string} figures
 */
export function reasons(words, figures) {
  const more = h("details", {}, h("summary", {}, "The figures"), h("p", {}, figures));
  return h("div", { class: "reasons" }, h("p", {}, words), more);
}
