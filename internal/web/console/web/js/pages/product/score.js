import { partsBar } from "../../charts/bar.js";
import { h } from "../../lib/dom.js";
import { count, days, plural, score, words } from "../../lib/format.js";
import { figure } from "../../lib/signals.js";
import { card, facts, padded } from "../../ui/blocks.js";
import { notice } from "../../ui/feedback.js";
import { movement } from "../../ui/product.js";

/** @import {List} from "../../lib/list.js" */
/** @import {Shop, Signal} from "../../types.js" */
/** @import {Entry, Place} from "./place.js" */

/**
 * Where the product stands on one list, and why.
 * @param {object} o
 * @param {string} o.scope Whose list it is: a category's, a brand's or the whole shop's.
 * @param {List} o.list
 * @param {Place} o.place
 * @param {number | null} [o.rank] Its rank by the API, which today's daily ranking has below the list's end too.
 * @param {Signal[] | false} o.signals False leaves out the score's parts and the figures.
 * @param {Shop} o.shop
 */
export function placeCard({ scope, list, place, rank, signals, shop }) {
  const { entry } = place;
  return card(`In ${scope}`, null, padded(
    h("small", { class: "which" }, `${words(list.period)} list of ${days(place.startDate, place.endDate)}, by ${place.formula}`),
    place.source === "PREVIOUS_DAY" && notice("warn", `The list for ${days(list.date)} is not published yet, so this is the one before it.`),
    entry
      ? h("div", { class: "standing" }, h("strong", {}, `#${entry.rank}`), movement(entry.rank, entry.previousRank),
        h("span", { class: "spacer" }), entry.score !== null && h("span", { class: "muted" }, `Score ${score(entry.score)}`))
      : h("p", { class: "absence" }, absence(place, rank)),
    entry && signals && reasons(entry, signals, shop)));
}

/**
 * @param {Place} place
 * @param {number | null} [rank]
 */
function absence({ source, totalCount }, rank) {
  if (source === "PENDING") return "This list is not published yet.";
  if (totalCount === 0) return "Nothing is ranked on this list.";
  if (rank && rank > totalCount) return `It is not on this list, which ends at #${count(totalCount)}. It would be #${count(rank)}.`;
  return `It is not on this list, which has ${plural(totalCount, "product")}.`;
}

/**
 * @param {Entry} entry
 * @param {Signal[]} signals
 * @param {Shop} shop
 */
function reasons({ explanation, signals: figures }, signals, shop) {
  const labels = new Map(signals.map(({ signal, label }) => [signal, label]));
  return [
    explanation && partsBar(explanation.map(({ kind, signal, value }) => ({ name: labels.get(signal ?? "") ?? words(kind), value, text: score(value) }))),
    figures && facts(signals.map((signal) => [signal.label, h("span", { title: signal.description }, figure(signal, figures, shop))])),
  ];
}
