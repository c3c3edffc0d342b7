import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { marketName } from "../../lib/format.js";
import { historyField, historyOf, listArguments, listOf, listVariables } from "../../lib/list.js";
import { href } from "../../lib/route.js";
import { loadSignals } from "../../lib/signals.js";
import { webAddress } from "../../lib/urls.js";
import { heading } from "../../ui/blocks.js";
import { externalLink } from "../../ui/controls.js";
import { notice } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";
import { formulaControl, whenControls } from "../../ui/list-controls.js";
import { unhurried } from "../../ui/live.js";
import { productFields, productLink, thumbnail } from "../../ui/product.js";
import { detailFields, detailsCard, priceRange } from "./details.js";
import { hiddenNotice, hideButton } from "./hiding.js";
import { historyCard } from "./history.js";
import { imagesCard } from "./images.js";
import { placeOn } from "./place.js";
import { placeCard } from "./score.js";
import { togetherCard } from "./together.js";

/** @import {Label, Product, RankPoint, View} from "../../types.js" */
/** @import {Catalogued} from "./details.js" */
/**
 * @typedef {Product & Catalogued & {available: boolean, hidden: boolean,
 *   parent: Label | null, rank: number | null, rankHistory: RankPoint[]}} Details
 */

const productQuery = (/** @type {View} */ view) => `query($id: ID!, ${listVariables}, $from: Date!, $to: Date!) {
  product(id: $id) { ${productFields} ${detailFields(view)} available hidden parent { id name } rank(${listArguments}) ${historyField} }
}`;

/** @param {View} view */
export async function productPage(view) {
  const { shop, params, signal } = view;
  const list = listOf(view);
  const { range, sample } = historyOf(list, shop, { days: 60, weeks: 26, months: 12 });
  /** @type {{product: Details | null}} */
  const { product } = await query(productQuery(view), { ...list, ...range, id: params.get("id") ?? "" }, signal);
  if (!product) throw new Error("There is no such product, or it is hidden from this key.");

  const signals = await loadSignals(view);
  const [category, brand, market] = [params.get("category"), params.get("brand"), params.get("market")];
  const segment = segmentName(product, category, brand, market);
  const [formula, images, inWhole, inSegment, together] = await Promise.all([
    formulaControl(list, view), imagesCard(product.id, view), placeOn(product.id, list, signals, signal),
    segment ? placeOn(product.id, { ...list, category, brand, market }, signals, signal) : null,
    unhurried(togetherCard(product.id, list.date, signal)),
  ]);
  const about = [product.id, product.brand?.name, ...product.categories.map((c) => c.name), priceRange(product, shop), !product.available && "Sold out"];
  const inShop = webAddress(product.url);
  return [
    h("a", { class: "back", href: href("/rankings", { ...Object.fromEntries(params), id: null }) }, icon("left"), "Rankings"),
    h("div", { class: "product-heading" }, thumbnail(product),
      heading(product.name, about.filter(Boolean).join(" · "), inShop && externalLink("View in shop", inShop), hideButton(product, view))),
    hiddenNotice(product),
    product.parent && notice("info", "This is a variant. Its activity counts for ", productLink(product.parent), "."),
    h("div", { class: "toolbar" }, whenControls(list, shop), h("span", { class: "spacer" }), formula),
    h("div", { class: "overview tops" },
      historyCard(product.name, sample(product.rankHistory), list, inWhole),
      h("div", { class: "stack places" },
        inSegment && placeCard({ scope: segment, list, place: inSegment, signals, shop }),
        placeCard({ scope: "the whole shop", list, place: inWhole, rank: product.rank, signals: !inSegment?.entry && signals, shop }))),
    together,
    detailsCard(product, view),
    images,
  ];
}

/**
 * Names the category, brand and market whose list led here. It is empty for the whole shop's.
 * @param {Details} product
 * @param {string | null} category
 * @param {string | null} brand
 * @param {string | null} market
 */
function segmentName(product, category, brand, market) {
  const labels = [];
  if (category) labels.push(product.categories.flatMap(({ path }) => path).find(({ id }) => id === category)?.name ?? category);
  if (brand) labels.push(product.brand?.id === brand ? product.brand.name : brand);
  if (market) labels.push(marketName(market));
  return labels.join(" and ");
}
