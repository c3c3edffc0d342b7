// What the three views of a shop's lists share: their heading and tabs, and the controls that narrow them.

import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { marketName } from "../../lib/format.js";
import { choose, currentRoute, href } from "../../lib/route.js";
import { heading } from "../../ui/blocks.js";
import { button, iconButton, select } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { pick } from "../../ui/picker.js";

/** @import {Label, View} from "../../types.js" */
/** @import {Options} from "../../ui/controls.js" */

const tabs = [["/rankings", "Best sellers"], ["/rankings/trending", "Trending"], ["/rankings/groups", "Categories and brands"]];

/** @param {View} view */
export function frame({ shop, params }) {
  const kept = { date: params.get("date"), market: params.get("market") };
  return [
    heading("Rankings", `The lists of ${shop.slug}. Days turn over in ${shop.timeZone}.`),
    h("nav", { class: "tabs", "aria-label": "Lists" }, tabs.map(([path, title]) =>
      h("a", { href: href(path, kept), "aria-current": path === currentRoute().path && "page" }, title))),
  ];
}

/**
 * A shop with no markets gets no control.
 * @param {View} view
 */
export async function marketControl({ may, params, signal }) {
  /** @type {string[]} */
  const markets = may("BACKEND") ? (await query("{ markets }", {}, signal)).markets : [];
  // The address may name any, and there must be a way back from it.
  const chosen = params.get("market")?.toLowerCase() ?? "";
  if (chosen && !markets.includes(chosen)) markets.push(chosen);
  /** @type {Options} */
  const options = markets.map((market) => [market, marketName(market)]);
  return markets.length > 0 && select("Market", [["", "All markets"], ...options], chosen, (market) => choose({ market }));
}

/**
 * Returns a function that draws the controls for a category and a brand, as far as the shop has any.
 * It takes a product on the list, whose labels name the chosen ones.
 * @param {View} view
 */
export async function segmentControls({ params, signal }) {
  const { categories, brands } = await query("{ categories(first: 1) { nodes { id } } brands(first: 1) { nodes { id } } }", {}, signal);
  return (/** @type {{brand: Label | null, categories: {path: Label[]}[]} | undefined} */ listed) => [
    (categories.nodes.length > 0 || params.has("category")) && segmentControl("category", "categories", params, listed?.categories.flatMap(({ path }) => path) ?? []),
    (brands.nodes.length > 0 || params.has("brand")) && segmentControl("brand", "brands", params, [listed?.brand]),
  ];
}

/**
 * @param {"category" | "brand"} name
 * @param {"categories" | "brands"} connection
 * @param {URLSearchParams} params
 * @param {(Label | null | undefined)[]} known The labels of a product on the list, which name the chosen one.
 */
function segmentControl(name, connection, params, known) {
  const id = params.get(name);
  const text = id ? (known.find((label) => label?.id === id)?.name ?? id) : `All ${connection}`;
  return h("div", { class: id ? "joined chosen" : "joined" },
    button([h("span", { class: "clip" }, text), !id && icon("down")], () => pick(`Choose a ${name}`, connection, (label) => choose({ [name]: label.id })), { name }),
    id && iconButton("close", `Show all ${connection}`, () => choose({ [name]: null })));
}
