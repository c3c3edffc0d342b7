import { ranksIn } from "../../charts/line.js";
import { logScale, rankChart } from "../../charts/ranks.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { historyField, historyOf, listArguments, listOf, listVariables } from "../../lib/list.js";
import { href, reload } from "../../lib/route.js";
import { webAddress } from "../../lib/urls.js";
import { card, empty, heading, padded } from "../../ui/blocks.js";
import { button, externalLink } from "../../ui/controls.js";
import { notice, toast } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";
import { formulaControl, whenControls } from "../../ui/list-controls.js";
import { productFields, productLink, thumbnail } from "../../ui/product.js";
import { imagesCard } from "./images.js";
import { scoreCard } from "./score.js";

/** @import {Label, Product, RankPoint, View} from "../../types.js" */
/**
 * @typedef {Product & {categories: Label[], price: string | null, available: boolean, hidden: boolean,
 *   parent: Label | null, rank: number | null, rankHistory: RankPoint[]}} Details
 */

const productQuery = `query($id: ID!, ${listVariables}, $from: Date!, $to: Date!) {
  product(id: $id) { ${productFields} categories { id name } price available hidden parent { id name } rank(${listArguments}) ${historyField} }
}`;

/** @param {View} view */
export async function productPage(view) {
  const { shop, params, may, signal } = view;
  const list = listOf(view);
  const { range, sample } = historyOf(list, shop, { days: 60, weeks: 26, months: 12 });
  /** @type {{product: Details | null}} */
  const { product } = await query(productQuery, { ...list, ...range, id: params.get("id") ?? "" }, signal);
  if (!product) throw new Error("There is no such product, or it is hidden from this key.");

  const [formula, standing, images] = await Promise.all([formulaControl(list, view), scoreCard(product, list, view), imagesCard(product.id, view)]);
  const about = [product.id, product.brand?.name, ...product.categories.map((c) => c.name), product.price && money(product.price, shop), !product.available && "Sold out"];
  const inShop = webAddress(product.url);
  return [
    h("a", { class: "back", href: href("/rankings", { ...Object.fromEntries(params), id: null }) }, icon("left"), "Rankings"),
    h("div", { class: "product-heading" }, thumbnail(product), heading(product.name, about.filter(Boolean).join(" · "),
      inShop && externalLink("View in shop", inShop),
      may("BACKEND") && button(product.hidden ? "Show in lists" : "Hide from lists", () => setHidden(product, view), { name: "hidden" }))),
    product.hidden && notice("warn", "This product is hidden, so it is in no list."),
    product.parent && notice("info", "This is a variant. Its activity counts for ", productLink(product.parent), "."),
    h("div", { class: "toolbar" }, whenControls(list, shop), h("span", { class: "spacer" }), formula),
    h("div", { class: "overview" }, historyCard(product.name, sample(product.rankHistory)), standing),
    images,
  ];
}

/**
 * @param {string} name
 * @param {RankPoint[]} points
 */
function historyCard(name, points) {
  const ranks = ranksIn(points);
  if (ranks.length === 0) return card("Rank history", null, empty("It was on none of the lists up to this one."));
  return card("Rank history", `Best #${Math.min(...ranks)} · on ${ranks.length} of ${points.length} lists`,
    padded(rankChart("Its rank over time", [{ name, points }], logScale)));
}

/**
 * @param {Details} product
 * @param {View} view
 */
async function setHidden({ id, name, hidden }, { may }) {
  // Only an admin can open a hidden product, so nobody else could undo this here.
  if (!may("ADMIN") && !confirm("Only an admin key can find it here again. Hide it?")) return;
  await mutate("productsUpsert(products: [$product])", "$product: ProductInput!", { product: { id, hidden: !hidden } });
  toast(hidden ? `${name} is back in the lists.` : `${name} is hidden from every list.`);
  if (may("ADMIN")) reload();
  else location.hash = href("/rankings");
}
