// Dates are the API's strings, such as 2026-04-16. They name days in the shop's zone, and never meet the browser's.

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/**
 * @param {string} first
 * @param {string} last
 */
export function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / 86_400_000;
}

/**
 * The last day of the month that is so many months from the date's.
 * @param {string} date
 * @param {number} months
 */
export function monthEnd(date, months) {
  const [year, month] = date.split("-").map(Number);
  return new Date(Date.UTC(year, month + months, 0)).toISOString().slice(0, 10);
}

/**
 * @param {string} a
 * @param {string} b
 */
export function earlier(a, b) {
  return a < b ? a : b;
}

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}
