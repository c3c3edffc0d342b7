// How the draft and the current formula would have done in the weeks up to a date.

import { shareChart } from "../../charts/shares.js";
import { query } from "../../lib/api.js";
import { addDays, daysBetween } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { days, percent } from "../../lib/format.js";
import { card, empty, padded, table } from "../../ui/blocks.js";
import { asInput } from "./formula.js";

/** @import {Formula, View} from "../../types.js" */
/** @typedef {{buyersHeld: number | null, revenueHeld: number | null}} Held */
/** @typedef {Held & {turnover: number | null, points: (Held & {date: string})[]}} Backtest */

/** As many as the check for a better formula takes, so that the two agree. */
const mostWeeks = 13;

const backtestQuery = `query($formula: String, $input: FormulaInput, $from: Date!, $to: Date!) {
  backtest: formulaBacktest(formula: $formula, input: $input, from: $from, to: $to) { buyersHeld revenueHeld turnover points { date buyersHeld } }
}`;

/**
 * Returns a function that draws a draft's backtest beside a stored formula's, which it reads only once.
 * @param {string} formula
 * @param {string} to
 * @param {View} view
 */
export function backtester(formula, to, view) {
  const weeks = Math.min(mostWeeks, Math.floor(daysBetween(view.shop.firstDay ?? to, to) / 7));
  const from = addDays(to, -7 * weeks);
  /** @returns {Promise<Backtest>} */
  const run = async (/** @type {object} */ subject, /** @type {AbortSignal} */ signal) => (await query(backtestQuery, { ...subject, from, to }, signal)).backtest;
  /** @type {Backtest | undefined} */
  let current;

  return async (/** @type {Formula} */ draft, /** @type {AbortSignal} */ signal) => {
    if (weeks < 1) return card("Backtest", null, empty("A backtest needs more than a week of history before this date."));
    const [now, drafted] = await Promise.all([current ?? run({ formula }, signal), run({ input: { ...asInput(draft), name: "draft" } }, signal)]);
    current = now;
    return card("Backtest", days(from, to), figures([{ name: `Now, by ${formula}`, ...now }, { name: "With the draft", ...drafted }]));
  };
}

/** @param {(Backtest & {name: string})[]} sides */
function figures(sides) {
  if (sides[0].buyersHeld === null) return empty("Nobody bought in these weeks, so there is nothing to judge a list by.");
  const share = (/** @type {number | null} */ value) => (value === null ? "–" : percent(value));
  return [
    table([
      ["Weekly top 20", (side) => h("div", { class: "toolbar" }, h("span", { class: `swatch color-${colors[sides.indexOf(side)]}` }), side.name), "wraps"],
      ["Buyers held", (side) => h("strong", {}, share(side.buyersHeld)), "number"],
      ["Revenue held", (side) => share(side.revenueHeld), "number"],
      ["Turnover", (side) => share(side.turnover), "number"],
    ], sides),
    padded(
      shareChart("The buyers that each week's list held", sides.map(({ name, points }, i) =>
        ({ name, color: colors[i], points: points.map(({ date, buyersHeld }) => ({ date, share: buyersHeld })) }))),
      h("small", {}, "Each week's list is judged by the buyers that it had in the next week, as a share of what the best list in hindsight had. ",
        "Turnover is the share of entries that are new each week. This measures foresight, not what showing a list causes: an experiment does that.")),
  ];
}

/** Of charts.css: grey for the current formula, and the accent for the draft. */
const colors = [9, 0];
