import { svg } from "../lib/dom.js";
import { days } from "../lib/format.js";
import { dateLabels } from "./ranks.js";

const [height, margin] = [160, 6];
const compact = new Intl.NumberFormat(undefined, { notation: "compact", maximumSignificantDigits: 3 }).format;

/**
 * The smallest of 4, 8, 20, 40, 80, 200 and so on that holds the value, so that its quarters are round.
 * @param {number} value
 */
function ceiling(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 4) / 4));
  return 4 * power * ([1, 2, 5].find((step) => 4 * power * step >= value) ?? 10);
}

/**
 * A column for each day, or stretch of days. Widths are percentages, so it fits any screen with no script.
 * @param {string} label
 * @param {{first: string, last: string, value: number, text: string}[]} points
 */
export function columnChart(label, points) {
  const top = ceiling(Math.max(...points.map(({ value }) => value)));
  const y = (/** @type {number} */ value) => margin + (1 - value / top) * (height - 2 * margin);
  const pitch = 100 / points.length;
  const width = Math.min(0.7 * pitch, 8);
  const middle = (/** @type {number} */ i) => (i + 0.5) * pitch;
  return svg("svg", { class: "chart shares columns color-0", height: height + 22, role: "img", "aria-label": label },
    [0, 1, 2, 3, 4].map((quarters) => (quarters * top) / 4).map((value) => [
      svg("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
      svg("text", { x: -8, y: y(value) + 4, "text-anchor": "end" }, compact(value)),
    ]),
    dateLabels(points.map(({ first }) => first), height + 14, middle),
    points.map(({ first, last, value, text }, i) => value > 0 &&
      svg("rect", { x: `${middle(i) - width / 2}%`, width: `${width}%`, y: y(value), height: y(0) - y(value), rx: 2 },
        svg("title", {}, `${days(first, last)}: ${text}`))));
}
