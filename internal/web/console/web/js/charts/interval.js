import { svg } from "../lib/dom.js";

/**
 * An estimate and its interval, on a scale with 0 in the middle. The figures stand beside it, so it is only a picture.
 * @param {{estimate: number, low: number, high: number}} interval
 * @param {number} reach The value at either end of the scale. What lies beyond is cut off.
 */
export function intervalBar({ estimate, low, high }, reach) {
  const x = (/** @type {number} */ value) => `${50 + 50 * Math.max(-1, Math.min(value / reach, 1))}%`;
  return svg("svg", { class: `interval ${low > 0 ? "good" : high < 0 ? "bad" : ""}`, "aria-hidden": "true" },
    svg("line", { class: "zero", x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
    svg("line", { x1: x(low), x2: x(high), y1: "50%", y2: "50%" }),
    svg("circle", { cx: x(estimate), cy: "50%", r: 4 }));
}
