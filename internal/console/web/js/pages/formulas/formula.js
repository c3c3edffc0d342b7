import { words } from "../../lib/format.js";

/** @import {Formula} from "../../types.js" */

export const formulaFields = `name isDefault terms { signal weight curve } divisor dailyDecay carryOver cancellationDay depth
  boosts { category { id name } boost }`;

/**
 * @param {Formula} formula
 * @returns The FormulaInput that stores it.
 */
export function asInput({ name, terms, divisor, dailyDecay, carryOver, cancellationDay, depth, boosts }) {
  return { name, terms, divisor, dailyDecay, carryOver, cancellationDay, depth, boosts: boosts.map(({ category, boost }) => ({ categoryId: category.id, boost })) };
}

/**
 * Such as (0.1 × views + 0.7 × ln(1 + units)) / 7.
 * @param {Formula} formula
 */
export function asText({ terms, divisor }) {
  const sum = terms.map(({ signal, weight, curve }, i) => {
    const name = words(signal).toLowerCase();
    const sign = weight < 0 ? "− " : i > 0 ? "+ " : "";
    const factor = Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} × `;
    return sign + factor + (curve === "LINEAR" ? name : `${curve.toLowerCase()}(1 + ${name})`);
  }).join(" ");
  return divisor === 1 ? sum : `(${sum}) / ${divisor}`;
}
