// What would embarrass the shop's lists: a row for each kind of check, with its remedy.

import { actionButton } from "../../form/action.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, plural } from "../../lib/format.js";
import { productHref } from "../../lib/list.js";
import { href } from "../../lib/route.js";
import { card } from "../../ui/blocks.js";
import { button, linkButton } from "../../ui/controls.js";
import { makeDefault } from "../formulas/default.js";
import { setHidden } from "../product/hiding.js";
import { completeDetails, hideAll } from "./remedies.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {View} from "../../types.js" */
/**
 * @typedef {{id: string, name: string, url: string | null, hidden: boolean}} Subject
 * @typedef {{id: string, kind: string, message: string, formula: string | null, product: Subject | null}} Check
 */

const small = { class: "small" };

/** @param {string | null} formula */
const adoption = (formula) => formula !== null && button(`Use ${formula}`, () => makeDefault(formula), small);

/**
 * By kind: what to say of several, the remedy for one, and the remedy for all of them.
 * @type {Record<string, {several: string, one: (check: Check) => Child, all?: (checks: Check[]) => Child}>}
 */
const kinds = {
  NOT_A_PRODUCT: {
    several: "products look like postage, fees or adjustments",
    one: ({ product }) => product && actionButton("Hide", () => setHidden(product, true), { ...small, "aria-label": `Hide ${product.name}` }),
    all: (checks) => button("Hide them", () => hideAll(checks.flatMap(({ product }) => product ?? [])), small),
  },
  BETTER_FORMULA: {
    several: "formulas would have done better",
    one: ({ formula }) => [linkButton("See the backtest", href("/formulas/edit", { from: formula }), { class: "button small" }), adoption(formula)],
  },
  ONE_BUYER: {
    several: "of the latest week's top 20 owe most of their units to one buyer",
    one: ({ formula }) => adoption(formula),
    all: ([{ formula }]) => adoption(formula),
  },
  NO_DETAILS: {
    several: "of the latest week's top 20 lack a name or a link",
    one: ({ product }) => product && button("Add details", () => completeDetails([product]), { ...small, "aria-label": `Add details to ${product.name}` }),
    all: (checks) => button("Add details", () => completeDetails(checks.flatMap(({ product }) => product ?? [])), small),
  },
};

/** The kinds whose checks the reader has unfolded, which stay so when a remedy draws the page again. */
const unfolded = new Set();

/** @param {View} view */
export async function checksCard({ signal }) {
  /** @type {{checks: Check[]}} */
  const { checks } = await query("{ checks { id kind message formula product { id name url hidden } } }", {}, signal);
  const groups = Object.keys(kinds).map((kind) => checks.filter((check) => check.kind === kind)).filter((group) => group.length > 0);
  return groups.length > 0 && card("Checks", "Nothing is changed unless you say so",
    h("ul", { class: "checks" }, groups.map((group) => (group.length === 1 ? row(group[0]) : summary(group)))));
}

/** @param {Check} check */
function row(check) {
  const { message, kind, product } = check;
  return h("li", {},
    h("p", {}, message, " ", product && h("a", { href: productHref(product.id), "aria-label": `Open ${product.name}` }, "Open")),
    h("div", { class: "actions" }, kinds[kind].one(check), dismissal([check], "Dismiss")));
}

/** @param {Check[]} checks Of one kind. */
function summary(checks) {
  const { kind } = checks[0];
  const details = h("details", { open: unfolded.has(kind) },
    h("summary", {}, `${count(checks.length)} ${kinds[kind].several}`), h("ul", {}, checks.map(row)));
  details.addEventListener("toggle", () => (details.open ? unfolded.add(kind) : unfolded.delete(kind)));
  return h("li", {}, details, h("div", { class: "actions" }, kinds[kind].all?.(checks), dismissal(checks, "Dismiss all")));
}

/**
 * @param {Check[]} checks
 * @param {string} label
 */
function dismissal(checks, label) {
  return actionButton(label, async () => {
    for (const { id } of checks) await mutate("checkDismiss(id: $id)", "$id: ID!", { id });
    return `Dismissed ${plural(checks.length, "check")}.`;
  }, { ...small, name: `dismiss-${checks.length === 1 ? checks[0].id : checks[0].kind}` });
}
