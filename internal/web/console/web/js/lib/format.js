// Figures and times in the reader's locale.

/** @import {Shop} from "../types.js" */

const fullDay = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const dayOfYear = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export const count = new Intl.NumberFormat().format;

/** @param {number} value */
export function score(value) {
  const digits = Number.isInteger(value) ? 0 : Math.abs(value) < 10 ? 4 : 2;
  return value.toLocaleString(undefined, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export const tenths = new Intl.NumberFormat(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 }).format;

/** A share, such as 0.125, as a percentage. */
export const percent = new Intl.NumberFormat(undefined, { style: "percent", maximumFractionDigits: 0 }).format;

/**
 * A small share, as a percentage with a decimal, or a dash if there is none.
 * @param {number | null} share
 */
export function rate(share) {
  return share?.toLocaleString(undefined, { style: "percent", minimumFractionDigits: 1 }) ?? "–";
}

/** A relative difference, as a percentage with its sign. */
export const change = new Intl.NumberFormat(undefined, { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" }).format;

/**
 * @param {number} n
 * @param {string} noun
 */
export function plural(n, noun) {
  return `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * Formats the decimal as a string, so that no digit is lost to a float.
 * @param {string} amount
 * @param {Shop} shop
 */
export function money(amount, { currency }) {
  const minimumFractionDigits = amount.split(".")[1]?.length ?? 0;
  return new Intl.NumberFormat(undefined, { style: "currency", currency, minimumFractionDigits }).format(/** @type {`${number}`} */ (amount));
}

/**
 * @param {string} first
 * @param {string} [last]
 */
export function days(first, last = first) {
  return fullDay.formatRange(new Date(first), new Date(last));
}

/** @param {string} date */
export function shortDay(date) {
  return dayOfYear.format(new Date(date));
}

/**
 * An instant, in the shop's zone.
 * @param {string} at
 * @param {Shop} shop
 */
export function instant(at, { timeZone }) {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium", timeZone });
}

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${ms} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/**
 * REVIEW_REQUIRED reads as "Review required".
 * @param {string} constant
 */
export function words(constant) {
  return constant[0] + constant.slice(1).toLowerCase().replaceAll("_", " ");
}

/**
 * Markets are stored in lower case. A country's code reads better in capitals, and a name with its initials so.
 * @param {string} market
 */
export function marketName(market) {
  return market.length === 2 ? market.toUpperCase() : market.replace(/(?<=^|\s)\p{L}/gu, (initial) => initial.toUpperCase());
}
