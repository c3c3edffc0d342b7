import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, days, tenths } from "../../lib/format.js";
import { badge, card, empty, table } from "../../ui/blocks.js";
import { productCell, productFields } from "../../ui/product.js";

/** @import {Product} from "../../types.js" */
/** @typedef {{product: Product & {available: boolean}, score: number | null, orders: number | null}} Entry */

const togetherQuery = `query($id: ID!, $date: Date) {
  together(productIds: [$id], date: $date, size: 10) { score orders product { ${productFields} available } }
}`;

/**
 * What goes with a product. A storefront key gets no figures.
 * @param {string} id
 * @param {string} date
 * @param {AbortSignal} signal
 */
export async function togetherCard(id, date, signal) {
  /** @type {{together: Entry[]}} */
  const { together } = await query(togetherQuery, { id, date }, signal);
  const when = `In the 365 days to ${days(date)}`;
  if (together.length === 0) return card("Bought together", when, empty("Nothing yet. A pair takes 3 different buyers, and must be bought together more than by chance."));
  const hasFigures = together[0].orders !== null;
  // The other product need not be in the category or the brand whose list led here.
  const cell = (/** @type {Entry} */ { product }) => productCell(product, { category: null, brand: null });
  return card("Bought together", when, table([
    ["Product", cell, "main"],
    ["", (e) => !e.product.available && badge("Sold out", "warn")],
    hasFigures && ["Orders with both", (e) => h("strong", {}, count(e.orders ?? 0)), "number"],
    hasFigures && ["Score", (e) => h("span", { title: "An order of two products adds ½, and one of ten adds ⅒." }, tenths(e.score ?? 0)), "number"],
  ], together, "together"));
}
