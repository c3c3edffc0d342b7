import { partsBar } from "../../charts/bar.js";
import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, days, money, score, words } from "../../lib/format.js";
import { listArguments, listVariables } from "../../lib/list.js";
import { card, empty, facts, padded } from "../../ui/blocks.js";
import { notice } from "../../ui/feedback.js";
import { movement } from "../../ui/product.js";

/** @import {List} from "../../lib/list.js" */
/** @import {Signals, View} from "../../types.js" */
/**
 * @typedef {{rank: number, previousRank: number | null, score: number | null, signals: Signals | null, product: {id: string},
 *   explanation: {kind: string, signal: string | null, value: number}[] | null}} Entry
 */

const size = 100;

// A whole page is read, since on a live list the product may have moved since its rank was.
const entryQuery = `query(${listVariables}, $page: Int!) {
  rankings(${listArguments}, page: $page, size: ${size}) {
    startDate endDate source
    entries { rank previousRank score product { id } signals { views carts likes orders units revenue } explanation { kind signal value } }
  }
}`;

/**
 * Where the product stands on the list, and why.
 * @param {{id: string, rank: number | null}} product
 * @param {List} list
 * @param {View} view
 */
export async function scoreCard({ id, rank }, list, { shop, signal }) {
  /** @type {{rankings: {startDate: string, endDate: string, source: string, entries: Entry[]}}} */
  const { rankings } = await query(entryQuery, { ...list, page: Math.floor(((rank ?? 1) - 1) / size) }, signal);
  const dates = days(rankings.startDate, rankings.endDate);
  const entry = rankings.entries.find((e) => e.product.id === id);
  if (!entry) return card("On this list", dates, empty(rank ? `It ranks ${count(rank)}, below the end of the list.` : "It has no rank here."));

  const { signals, explanation } = entry;
  return card("On this list", dates, padded(
    rankings.source === "PREVIOUS_DAY" && notice("warn", "This list is not published yet, so you see the one before it."),
    h("div", { class: "standing" }, h("strong", {}, `#${entry.rank}`), movement(entry.rank, entry.previousRank),
      h("span", { class: "spacer" }), entry.score !== null && h("span", { class: "muted" }, `Score ${score(entry.score)}`)),
    explanation && partsBar(explanation.map((part) => ({ name: words(part.signal ?? part.kind), value: part.value, text: score(part.value) }))),
    signals && facts([
      ["Views", count(signals.views)], ["Carts", count(signals.carts)], ["Likes", count(signals.likes)],
      ["Orders", count(signals.orders)], ["Units", count(signals.units)], ["Revenue", money(signals.revenue, shop)],
    ])));
}
