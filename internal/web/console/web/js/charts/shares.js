import { svg } from "../lib/dom.js";
import { days, percent } from "../lib/format.js";
import { across } from "./line.js";
import { dateLabels } from "./ranks.js";

const [height, margin] = [140, 6];

/**
 * Shares over time, from 0 to 100%. A line breaks where there is no share.
 * @param {string} label
 * @param {{name: string, color: number, points: {date: string, share: number | null}[]}[]} series All over the same dates.
 */
export function shareChart(label, series) {
  const dates = series[0].points.map((point) => point.date);
  const x = across(dates.length);
  const y = (/** @type {number} */ share) => margin + (1 - share) * (height - 2 * margin);
  return svg("svg", { class: "chart shares", height: height + 22, role: "img", "aria-label": label },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      svg("line", { x1: 0, x2: "100%", y1: y(share), y2: y(share) }),
      svg("text", { x: -8, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
    ]),
    dateLabels(dates, height + 14),
    series.map(({ name, color, points }) => svg("g", { class: `series color-${color}` },
      svg("svg", { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none" },
        svg("path", { d: points.map(({ share }, i) => (share === null ? "" : `${(points[i - 1]?.share ?? null) === null ? "M" : "L"}${x(i)} ${y(share)}`)).join("") })),
      points.map(({ date, share }, i) => share !== null &&
        svg("circle", { cx: `${x(i)}%`, cy: y(share), r: 3 }, svg("title", {}, `${name}: ${percent(share)} after ${days(date)}`))))));
}
