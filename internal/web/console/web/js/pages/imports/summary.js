import { h } from "../../lib/dom.js";
import { count, days, money, plural, words } from "../../lib/format.js";
import { card, facts, padded, table } from "../../ui/blocks.js";
import { notice } from "../../ui/feedback.js";
import { sentence } from "./data.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Shop} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/** @import {Status, Summary} from "./data.js" */

/** @param {number} [n] */
function unlessNone(n) {
  return n ? count(n) : null;
}

/**
 * What the files hold and, once they are stored, what that changed.
 * @param {Summary} summary
 * @param {Shop} shop
 * @param {Child} form Stands at its end.
 */
export function summaryCard({ rows, skippedRows, products, events, firstDay, lastDay, units, revenue, statuses, notices, stored }, shop, form) {
  const sold = events.some(({ type }) => type === "ORDER" || type === "CANCEL");
  const notes = notices.map((n) => sentence(n.rows > 0 ? `${plural(n.rows, "row")} ${n.text}` : n.text));
  if (stored?.unmatchedLines) notes.push(`The catalog has no product for ${plural(stored.unmatchedLines, "order line")}.`);

  /** @type {Column<Status>[]} */
  const columns = [
    ["Status", (s) => s.value, "wraps"],
    ["Rows", (s) => count(s.rows), "number"],
    ["Amount", (s) => money(s.amount, shop), "number"],
    ["Counted as", (s) => s.countedAs],
  ];
  return card("Summary", null,
    padded(
      facts([
        ["Rows", count(rows)],
        ["Bad rows skipped", unlessNone(skippedRows)],
        ...events.map((e) => /** @type {[string, Child]} */ ([`${words(e.type)} events`, count(e.count)])),
        ["Products", count(products)],
        ["Dates", firstDay && days(firstDay, lastDay ?? undefined)],
        ["Net units", sold ? count(units) : null],
        ["Net revenue", sold ? money(revenue, shop) : null],
      ]),
      stored && facts([
        ["New events", events.length > 0 ? count(stored.added) : null],
        ["Duplicates", events.length > 0 ? count(stored.duplicates) : null],
        ["Edited lines", unlessNone(stored.edits)],
        ["Markets filled in", unlessNone(stored.marketsFilled)],
        ["Catalog changes", count(stored.catalogChanges)],
      ]),
      notes.length > 0 && notice("info", h("ul", { class: "address" }, notes.map((note) => h("li", {}, note))))),
    statuses.length > 0 && table(columns, statuses),
    form && padded(form));
}
