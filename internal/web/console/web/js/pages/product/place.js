// Finds a product on a list, by reading the list itself. Its figures then cannot differ from those on the Rankings page.

import { query } from "../../lib/api.js";
import { listArguments, listVariables } from "../../lib/list.js";
import { signalsField } from "../../lib/signals.js";

/** @import {List} from "../../lib/list.js" */
/** @import {Signal, Signals} from "../../types.js" */
/**
 * @typedef {{rank: number, previousRank: number | null, score: number | null, signals?: Signals | null, product: {id: string},
 *   explanation: {kind: string, signal: string | null, value: number}[] | null}} Entry
 * @typedef {{formula: string, startDate: string, endDate: string, source: string, totalCount: number, entry?: Entry}} Place
 *   A list as it was served, with the product's entry if it has one.
 */

/**
 * @param {string} id
 * @param {List & {category?: string | null, brand?: string | null, market?: string | null}} list
 * @param {Signal[]} signals
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
export async function placeOn(id, list, signals, signal) {
  const text = `query(${listVariables}, $category: ID, $brand: ID, $market: String, $page: Int!) {
    rankings(${listArguments}, categoryId: $category, brandId: $brand, market: $market, page: $page, size: 100) {
      formula startDate endDate source totalCount totalPages
      entries { rank previousRank score product { id } ${signalsField(signals)} explanation { kind signal value } }
    }
  }`;
  // A list has ten such pages at most, and usually one.
  for (let page = 0; ; page++) {
    const { entries, totalPages, ...served } = (await query(text, { ...list, page }, signal)).rankings;
    const entry = entries.find((/** @type {Entry} */ e) => e.product.id === id);
    if (entry || page + 1 >= totalPages) return { ...served, entry };
  }
}
