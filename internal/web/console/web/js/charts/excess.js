import { svg } from "../lib/dom.js";

/**
 * A bar that is grey as far as was expected, and coloured beyond. The figures stand beside it, so it is only a picture.
 * @param {number} seen
 * @param {number} expected
 * @param {number} most What the whole width stands for.
 */
export function excessBar(seen, expected, most) {
  const bar = (/** @type {number} */ value, /** @type {string} */ color) =>
    svg("rect", { class: color, width: `${most > 0 ? (100 * Math.max(value, 0)) / most : 0}%`, height: "100%" });
  return svg("svg", { class: "bar excess", "aria-hidden": "true" }, bar(seen, "color-0"), bar(expected, "color-9"));
}
