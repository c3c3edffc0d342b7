import { svg } from "../lib/dom.js";
import { days, shortDay } from "../lib/format.js";
import { across, linePath, ranksIn } from "./line.js";

/** @import {RankPoint} from "../types.js" */
/** @typedef {{y: (rank: number) => number, ticks: number[], height: number}} Scale In pixels. */

/** The height of a row of the legend, in charts.css. */
const row = 22;

/**
 * Gives each of the first ten ranks a row, level with the legend's, and squeezes the rest in below.
 * @param {number} worst
 * @returns {Scale}
 */
export function topTenScale(worst) {
  const floor = Math.max(worst, 100);
  return {
    y: (rank) => row * (rank <= 10 ? rank - 0.5 : 9.5 + (2 * Math.log(rank / 10)) / Math.log(floor / 10)),
    ticks: [1, 4, 7, 10, floor],
    height: 12 * row,
  };
}

/**
 * A step near the top matters more than one far down.
 * @param {number} worst
 * @returns {Scale}
 */
export function logScale(worst) {
  const floor = Math.max(worst, 10);
  const marks = floor > 200 ? [1, 10, 100, 1000, 10_000, 100_000] : [1, 2, 5, 10, 20, 50, 100];
  return { y: (rank) => row * (0.5 + (9 * Math.log(rank)) / Math.log(floor)), ticks: marks.filter((mark) => mark <= floor), height: 10 * row };
}

/**
 * Ranks over time, with the best at the top. Widths are percentages, so it fits any screen with no script.
 * @param {string} label
 * @param {{name: string, points: RankPoint[]}[]} series All over the same dates.
 * @param {(worst: number) => Scale} scaleFor
 */
export function rankChart(label, series, scaleFor) {
  const dates = series[0].points.map((point) => point.date);
  const x = across(dates.length);
  const { y, ticks, height } = scaleFor(Math.max(1, ...series.flatMap(({ points }) => ranksIn(points))));

  const lines = series.map(({ name, points }, n) => svg("g", { class: `series color-${n}`, "data-series": n },
    svg("svg", { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none" },
      svg("path", { d: linePath(points, x, y) }, svg("title", {}, name))),
    points.map(({ date, rank }, i) => rank !== null &&
      svg("circle", { cx: `${x(i)}%`, cy: y(rank), r: i === dates.length - 1 ? 4 : 2.5 }, svg("title", {}, `${name}: rank ${rank} on ${days(date)}`)))));

  return svg("svg", { class: "chart", height: height + row, role: "img", "aria-label": label },
    ticks.map((rank) => [
      svg("line", { x1: 0, x2: "100%", y1: y(rank), y2: y(rank) }),
      svg("text", { x: -10, y: y(rank) + 4, "text-anchor": "end" }, rank),
    ]),
    dateLabels(dates, height + 14),
    // The leader is drawn last, on top.
    lines.reverse());
}

/**
 * Names about four of a chart's dates, the last among them.
 * @param {string[]} dates
 * @param {number} y
 * @param {(index: number) => number} [x] Where each date stands, from 0 to 100.
 */
export function dateLabels(dates, y, x = across(dates.length)) {
  const every = Math.ceil(dates.length / 4);
  return dates.map((date, i) => (dates.length - 1 - i) % every === 0 &&
    svg("text", { x: `${x(i)}%`, y, "text-anchor": i === dates.length - 1 ? "end" : "middle" }, shortDay(date)));
}
