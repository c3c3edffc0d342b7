import { query } from "../../lib/api.js";
import { historyField, historyOf, listArguments, listVariables } from "../../lib/list.js";
import { signalsField } from "../../lib/signals.js";
import { productFields } from "../../ui/product.js";

/** @import {List} from "../../lib/list.js" */
/** @import {Label, Product, RankPoint, Shop, Signal, Signals, View} from "../../types.js" */

/**
 * @typedef {object} Entry
 * @property {number} rank
 * @property {number | null} previousRank
 * @property {boolean} carriedOver
 * @property {number | null} score
 * @property {Signals | null} [signals]
 * @property {Product & {rankHistory: RankPoint[]}} product
 *
 * @typedef {object} Page
 * @property {string} formula
 * @property {string} startDate
 * @property {string} endDate
 * @property {string} source
 * @property {string | null} publishedAt
 * @property {number} page
 * @property {number} size
 * @property {number} totalCount
 * @property {number} totalPages
 * @property {Entry[]} entries
 *
 * @typedef {Label & {brand: Label | null, categories: {path: Label[]}[], rankHistory: RankPoint[]}} Leader
 * @typedef {{rank: number, previousRank: number | null, product: Product}} Mover
 * @typedef {{shop: Pick<Shop, "today" | "lastDay">, page: Page, leaders: Leader[], movers: Mover[]}} Rankings
 */

const variables = `${listVariables}, $category: ID, $brand: ID, $market: String, $from: Date!, $to: Date!`;
const chosen = `${listArguments}, categoryId: $category, brandId: $brand, market: $market`;

/** @param {Signal[]} signals */
const pageQuery = (signals) => `query(${variables}, $page: Int!) {
  rankings(${chosen}, page: $page, size: 20) {
    formula startDate endDate source publishedAt page size totalCount totalPages
    entries { rank previousRank carriedOver score ${signalsField(signals)} product { ${productFields} ${historyField} } }
  }
}`;

const overviewQuery = `query(${variables}) {
  shop { today lastDay }
  top: rankings(${chosen}, size: 10) { entries { product { id name brand { id name } categories { path { id name } } ${historyField} } } }
  movers(${chosen}, size: 6) { entries { rank previousRank product { ${productFields} } } }
}`;

/**
 * @param {List} list
 * @param {Signal[]} signals
 * @param {View} view
 * @returns {Promise<Rankings>}
 */
export async function loadRankings(list, signals, { shop, params, signal }) {
  const { range, sample } = historyOf(list, shop, { days: 14, weeks: 12, months: 6 });
  const values = { ...list, ...range, category: params.get("category"), brand: params.get("brand"), market: params.get("market") };
  // People count pages from 1.
  const page = Math.min(Math.max(Number.parseInt(params.get("page") ?? "") || 1, 1), 1000) - 1;
  const [{ rankings }, overview] = await Promise.all([query(pageQuery(signals), { ...values, page }, signal), query(overviewQuery, values, signal)]);
  // The charts end at the list that was served.
  const end = rankings.source === "PREVIOUS_DAY" ? -1 : undefined;
  for (const { product } of [...rankings.entries, ...overview.top.entries]) product.rankHistory = sample(product.rankHistory).slice(0, end);
  // Daily ranks leap about, and ten lines of them are legible for a week at most.
  if (list.period === "DAILY") for (const { product } of overview.top.entries) product.rankHistory = product.rankHistory.slice(-7);
  return {
    shop: overview.shop,
    page: rankings,
    leaders: overview.top.entries.map((/** @type {{product: Leader}} */ entry) => entry.product),
    movers: overview.movers.entries,
  };
}
