// What the editor adds for a shelf of what is bought together: the products to try it on, and the backtest.

import { query } from "../../lib/api.js";
import { addDays } from "../../lib/dates.js";
import { fill, h } from "../../lib/dom.js";
import { days, percent, plural } from "../../lib/format.js";
import { latestDay } from "../../lib/list.js";
import { card, empty, padded, table } from "../../ui/blocks.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { debounced } from "../../ui/live.js";
import { pick } from "../../ui/picker.js";

/** @import {Label, Shop} from "../../types.js" */
/** @import {Shelf} from "./shelf.js" */

/** A backtest tries its lists on the orders of so many days. */
const followingDays = 14;
const mostProducts = 50;

/**
 * The products that the preview is for. Until the reader chooses, that is the month's best seller.
 * @param {Shop} shop
 * @param {() => void} onChange
 */
export function cartControl(shop, onChange) {
  const chips = h("div", { class: "toolbar chips" });
  const element = h("div", { class: "moments", hidden: true }, h("fieldset", {}, h("legend", {}, "On the page of"), chips));
  /** @type {Label[] | undefined} */
  let cart;

  /** @param {Label[]} products */
  function show(products) {
    cart = products;
    const change = (/** @type {Label[]} */ changed) => {
      show(changed);
      onChange();
    };
    const add = () => pick("Preview it for a product", "products", (picked) => change([...products.filter(({ id }) => id !== picked.id), picked]));
    fill(chips,
      products.map((product) => button([h("span", { class: "clip" }, product.name), icon("close")], () => change(products.filter((other) => other !== product)),
        { class: "small chip", "aria-label": `Remove ${product.name} from the preview` })),
      products.length < mostProducts && button([icon("plus"), products.length > 0 ? "Add, as in a cart" : "Choose a product"], add, { class: "small" }));
  }

  /** @param {AbortSignal} signal */
  async function ids(signal) {
    if (!cart) {
      /** @type {{rankings: {entries: {product: Label}[]}}} */
      const { rankings } = await query("query($date: Date) { rankings(period: MONTHLY, date: $date, size: 1) { entries { product { id name } } } }",
        { date: latestDay(shop) }, signal);
      show(cart ?? rankings.entries.map(({ product }) => product));
    }
    return (cart ?? []).map(({ id }) => id);
  }
  return { element, ids };
}

/**
 * How lists of the draft's size would have done in the shop's last two weeks. It is empty for another kind of shelf.
 * @param {Shelf} draft
 * @param {Shop} shop
 */
export function backtestCard(draft, shop) {
  const element = h("div", { class: "backtest", hidden: true });
  const last = latestDay(shop);
  const date = addDays(last, -followingDays);
  /** @type {number | undefined} */
  let size;

  const load = debounced(element, async (signal) => {
    /** @type {{result: {orders: number, hitRate: number | null, bestSellersHitRate: number | null}}} */
    const { result } = await query("query($date: Date!, $size: Int!) { result: togetherBacktest(date: $date, size: $size) { orders hitRate bestSellersHitRate } }",
      { date, size }, signal);
    const when = days(addDays(date, 1), last);
    if (result.orders === 0) return card("Backtest", when, empty("No order of these days has several products, so there is nothing to judge a list by."));
    return card("Backtest", when,
      table([[`Lists of ${size}`, (row) => row.name], ["Hit rate", (row) => h("strong", {}, percent(row.rate ?? 0)), "number"]],
        [{ name: "Bought together", rate: result.hitRate }, { name: "The month's best sellers", rate: result.bestSellersHitRate }], ""),
      padded(h("small", {}, `How often a product's list of ${days(date)} held something else that was bought with it, in the ${plural(result.orders, "order")} `,
        "of 2 to 30 products that followed. The filter, pins and filling play no part. This measures foresight, not what showing a list causes.")));
  });

  function refresh() {
    element.hidden = draft.list !== "TOGETHER";
    const wanted = draft.size;
    if (element.hidden || wanted === size || !wanted || !Number.isInteger(wanted) || wanted < 1 || wanted > 100) return;
    size = wanted;
    load();
  }
  return { element, refresh };
}
