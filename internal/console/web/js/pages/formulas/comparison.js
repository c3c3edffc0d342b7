import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { score } from "../../lib/format.js";
import { listArguments, listVariables } from "../../lib/list.js";
import { card, empty, table } from "../../ui/blocks.js";
import { movement, productCell, productFields } from "../../ui/product.js";
import { asInput } from "./formula.js";

/** @import {List} from "../../lib/list.js" */
/** @import {Formula, Product} from "../../types.js" */
/** @typedef {{source: string, entries: {rank: number, score: number, product: Product}[]}} Head */

const head = `source entries { rank score product { ${productFields} } }`;
const comparisonQuery = `query(${listVariables}, $input: FormulaInput!) {
  before: rankings(${listArguments}, size: 15) { ${head} }
  after: formulaPreview(input: $input, period: $period, window: $window, date: $date, size: 15) { ${head} }
  places: rankings(${listArguments}, size: 100) { entries { rank product { id } } }
}`;

/**
 * The head of a stored formula's list, beside the one that the draft would give.
 * @param {Formula} draft
 * @param {string} formula
 * @param {List} list
 * @param {AbortSignal} signal
 */
export async function comparison(draft, formula, list, signal) {
  /** @type {{before: Head, after: Head, places: {entries: {rank: number, product: {id: string}}[]}}} */
  const { before, after, places } = await query(comparisonQuery, { ...list, formula, input: { ...asInput(draft), name: "draft" } }, signal);
  const ranks = new Map(places.entries.map((entry) => [entry.product.id, entry.rank]));
  const moved = after.entries.filter((entry) => ranks.get(entry.product.id) !== entry.rank).length;

  /**
   * @param {Head} shown
   * @param {boolean} compared
   */
  const rows = ({ entries, source }, compared) => entries.length === 0
    ? empty(source === "PENDING" ? "This list is not published yet." : "Nothing is ranked.")
    : table([
      ["#", (e) => e.rank, "rank"],
      compared && ["Move", (e) => movement(e.rank, ranks.get(e.product.id) ?? null), "move"],
      ["Product", (e) => productCell(e.product), "main"],
      ["Score", (e) => score(e.score), "number muted"],
    ], entries, "ranking");

  return h("div", { class: "halves" },
    card(["Now", h("span", { class: "muted" }, ` by ${formula}`)], before.source === "PREVIOUS_DAY" && "The day before's", rows(before, false)),
    card("With the draft", moved > 0 ? `${moved} of ${after.entries.length} move` : "Nothing moves", rows(after, true)));
}
