import { svg } from "../lib/dom.js";
import { across, linePath, ranksIn } from "./line.js";

/** @import {RankPoint} from "../types.js" */

/** The fewest ranks that the height stands for, so that a step of one does not look like a leap. */
const leastSpan = 8;

/** @param {RankPoint[]} points */
export function sparkline(points) {
  const ranks = ranksIn(points);
  if (ranks.length === 0) return null;
  const [best, worst] = [Math.min(...ranks), Math.max(...ranks)];
  const y = (/** @type {number} */ rank) => 10 + (20 * (rank - (best + worst) / 2)) / Math.max(worst - best, leastSpan);
  const last = points.at(-1)?.rank;
  return svg("svg", { class: "sparkline", viewBox: "-3 -3 106 26", role: "img", "aria-label": `Ranked between ${best} and ${worst}` },
    svg("path", { d: linePath(points, across(points.length), y) }),
    last && svg("circle", { cx: 100, cy: y(last), r: 2.5 }));
}
