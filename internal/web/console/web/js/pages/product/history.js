import { ranksIn } from "../../charts/line.js";
import { logScale, rankChart } from "../../charts/ranks.js";
import { h } from "../../lib/dom.js";
import { plural, words } from "../../lib/format.js";
import { card, empty, padded } from "../../ui/blocks.js";

/** @import {List} from "../../lib/list.js" */
/** @import {RankPoint} from "../../types.js" */
/** @import {Place} from "./place.js" */

/**
 * A product's ranks on the whole shop's lists, up to the one that was served.
 * @param {string} name
 * @param {RankPoint[]} history
 * @param {List} list
 * @param {Place} place On the whole shop's list.
 */
export function historyCard(name, history, list, { source, formula, entry }) {
  // A list that is not published is not one that the product has missed.
  const published = source === "PENDING" || source === "PREVIOUS_DAY" ? history.slice(0, -1) : history;
  // The served list decides its own point, as the history has today's ranks below the list's end too.
  const points = published.map((point, i) => (i === published.length - 1 && source !== "PENDING" ? { ...point, rank: entry?.rank ?? null } : point));
  const ranks = ranksIn(points);
  const title = ["Rank history", h("span", { class: "muted" }, ` on the whole shop's ${words(list.period).toLowerCase()} lists, by ${formula}`)];
  if (ranks.length === 0) return card(title, null, empty("It was on none of the published lists up to this one."));
  return card(title, `Best #${Math.min(...ranks)} · on ${ranks.length} of ${plural(points.length, "list")}`,
    padded(rankChart("Its rank in the whole shop over time", [{ name, points }], logScale)));
}
