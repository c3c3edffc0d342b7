import { h } from "../lib/dom.js";

/**
 * Returns a line for each part that reads differently in two descriptions of one thing, for a form's `meanwhile`.
 * @param {Record<string, string | number>} before By label.
 * @param {Record<string, string | number>} now
 */
export function differences(before, now) {
  const [old, fresh] = [new Map(Object.entries(before)), new Map(Object.entries(now))];
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((label) => old.get(label) !== fresh.get(label))
    .map((label) => h("span", {}, `${label} went from `, h("strong", {}, old.get(label) ?? "none"), " to ", h("strong", {}, fresh.get(label) ?? "none"), "."));
}
