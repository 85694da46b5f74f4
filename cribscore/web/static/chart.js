/** A chart of some figures over time: a dot for each, and a line for their recent mean. */

import { h } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 136, 46, 10, 108];
const MOST_DOTS = 200;

/** @param {number[]} values */
export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** How many figures the line is the mean of. @param {number} count */
export function spanFor(count) {
  return Math.min(Math.max(10, Math.round(count / 10)), count);
}

/**
 * @param {string} label
 * @param {{date: string, value: number}[]} points The oldest first.
 * @param {string} what Each dot is this.
 * @param {string} [unit]
 */
export function chart(label, points, what, unit = "") {
  const values = points.map(({ value }) => value);
  const span = spanFor(values.length);
  const stride = Math.ceil(points.length / MOST_DOTS);
  const shown = [...values.keys()].filter((at) => (points.length - 1 - at) % stride === 0);
  const line = shown.map((at) => mean(values.slice(Math.max(at + 1 - span, 0), at + 1)));
  // The scale holds all of the line, and all but the wildest twentieth of the dots.
  const sizes = values.map(Math.abs).sort((first, second) => first - second);
  const reach = Math.max(sizes[Math.ceil(sizes.length * 0.95) - 1], ...line.map(Math.abs), 1);
  const top = 2 * Math.ceil(reach / 2);
  const bottom = values.some((value) => value < 0) ? -top : 0;
  /** @param {number} at */
  const x = (at) => LEFT + 6 + (at / Math.max(points.length - 1, 1)) * (WIDTH - LEFT - 12);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((value - bottom) / (top - bottom)) * (BOTTOM - TOP);
  /** @param {number} at */
  const day = (at) => new Date(points[at].date).toLocaleDateString();
  /** @param {number} at */
  const isOff = (at) => Math.abs(values[at]) > top;

  /** @param {number} at */
  function dot(at) {
    if (!isOff(at)) return svg("circle", { cx: x(at), cy: y(values[at]), r: 3 });
    const sign = Math.sign(values[at]);
    const d = `M${x(at) - 5} ${y(sign * top)}h10l-5 ${-8 * sign}z`;
    return svg("path", { d }, svg("title", {}, values[at].toFixed(1) + unit));
  }

  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...[bottom, (bottom + top) / 2, top].flatMap((level) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) }),
      svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, level + unit),
    ]),
    ...shown.map(dot),
    svg("polyline", { points: shown.map((at, nth) => `${x(at)},${y(line[nth])}`).join(" ") }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, day(0)),
    svg("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, day(points.length - 1)),
  );
  const key = [
    `Each dot is ${what}.`,
    span > 1 && ` The line is the average of the last ${span}.`,
    shown.some(isOff) && " A triangle marks one that is off the scale.",
  ];
  return h("figure", { class: "chart" }, picture, h("figcaption", {}, key));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
