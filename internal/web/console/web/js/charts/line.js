/** @import {RankPoint} from "../types.js" */

/**
 * The path through a product's ranks. It breaks where there was no rank, and a rank that stands
 * alone is a stroke of no length, which a round cap shows as a dot.
 * @param {RankPoint[]} points
 * @param {(index: number) => number} x
 * @param {(rank: number) => number} y
 */
export function linePath(points, x, y) {
  return points.map(({ rank }, i) => {
    if (rank === null) return "";
    const before = points[i - 1]?.rank;
    if (!before) return `M${x(i)} ${y(rank)}h0`;
    const middle = (x(i - 1) + x(i)) / 2;
    return `C${middle} ${y(before)} ${middle} ${y(rank)} ${x(i)} ${y(rank)}`;
  }).join("");
}

/**
 * Spreads points from 0 to 100. A single one stands at the end.
 * @param {number} length
 */
export function across(length) {
  return (/** @type {number} */ index) => (length > 1 ? (100 * index) / (length - 1) : 100);
}

/** @param {RankPoint[]} points */
export function ranksIn(points) {
  return points.flatMap((point) => point.rank ?? []);
}
