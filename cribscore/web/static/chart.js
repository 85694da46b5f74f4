/** A chart of some figures over time: a dot for each, and a line for their recent mean. */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 130, 34, 8, 106];
const MOST_DOTS = 200;

/** @param {number[]} values */
export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** How many figures the line is the mean of. @param {number} count */
export function spanFor(count) {
  return Math.max(10, Math.round(count / 10));
}

/**
 * @param {string} label
 * @param {{date: string, value: number}[]} points The oldest first.
 */
export function chart(label, points) {
  const values = points.map(({ value }) => value);
  const stride = Math.ceil(points.length / MOST_DOTS);
  const shown = [...values.keys()].filter((at) => (points.length - 1 - at) % stride === 0);
  // The scale leaves out the wildest twentieth, whose dots sit at its edge.
  const sizes = values.map(Math.abs).sort((first, second) => first - second);
  const top = 2 * Math.ceil(Math.max(sizes[Math.floor((sizes.length - 1) * 0.95)], 1) / 2);
  const bottom = values.some((value) => value < 0) ? -top : 0;
  const within = values.map((value) => Math.min(Math.max(value, bottom), top));
  /** @param {number} at */
  const recent = (at) => mean(within.slice(Math.max(at + 1 - spanFor(points.length), 0), at + 1));
  /** @param {number} at */
  const x = (at) => LEFT + 6 + (at / Math.max(points.length - 1, 1)) * (WIDTH - LEFT - 12);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((value - bottom) / (top - bottom)) * (BOTTOM - TOP);
  /** @param {number} at */
  const day = (at) => new Date(points[at].date).toLocaleDateString();
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...[bottom, (bottom + top) / 2, top].flatMap((level) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) }),
      svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, String(level)),
    ]),
    ...shown.map((at) => svg("circle", { cx: x(at), cy: y(within[at]), r: 3 })),
    svg("polyline", { points: shown.map((at) => `${x(at)},${y(recent(at))}`).join(" ") }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, day(0)),
    svg("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, day(points.length - 1)),
  );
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
