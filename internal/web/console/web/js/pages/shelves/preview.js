import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { days, instant, money, plural } from "../../lib/format.js";
import { instantOf } from "../../lib/zone.js";
import { badge, card, empty, padded } from "../../ui/blocks.js";
import { button, field, iconButton } from "../../ui/controls.js";
import { notice } from "../../ui/feedback.js";
import { debounced } from "../../ui/live.js";
import { productFields, thumbnail } from "../../ui/product.js";
import { pinAt, pinsInForce, unpin } from "./pins.js";
import { asInput, listName } from "./shelf.js";
import { cartControl } from "./together.js";

/** @import {Product, Shop} from "../../types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @typedef {{position: number, reason: string, days: number | null, product: Product & {price: string | null}}} Item */

const previewQuery = `query($input: ShelfInput!, $date: Date, $pinsAt: DateTime, $productIds: [ID!]!) {
  shelfPreview(input: $input, date: $date, pinsAt: $pinsAt, productIds: $productIds) { items { position reason days product { ${productFields} price } } }
}`;

/**
 * Shows the draft as shoppers would see it, and lets the reader pin its items.
 * @param {Shelf} draft
 * @param {Shop} shop
 * @param {() => boolean} isValid
 * @param {() => void} onPin Follows a change to the draft's pins.
 */
export function previewCard(draft, shop, isValid, onPin) {
  const content = h("div", { class: "preview" });
  const news = h("small", { role: "status" }, "Drag a product, or use its arrows, to pin it.");
  const date = h("input", { type: "date", value: shop.today, max: shop.today });
  const time = h("input", { type: "datetime-local", max: "9999-12-30T23:59" });
  const at = () => instantOf(time.value, shop);
  /** @type {Item | undefined} */
  let dragged;

  const cart = cartControl(shop, () => refresh());

  const refresh = debounced(content, async (signal) => {
    cart.element.hidden = draft.list !== "TOGETHER";
    if (!isValid()) return empty("Mend the marked fields to see the shelf.");
    const input = { ...asInput(draft), handle: "draft", title: "Draft" };
    const productIds = cart.element.hidden ? [] : await cart.ids(signal);
    /** @type {Item[]} */
    const items = (await query(previewQuery, { input, date: (!draft.hours && date.value) || null, pinsAt: at(), productIds }, signal)).shelfPreview.items;
    const missed = pinsInForce(draft, at()).length - items.filter(({ reason }) => reason === "PINNED").length;
    const { lastDay } = shop;
    return [
      missed > 0 && notice("warn", `${plural(missed, "pin")} passed over: a product that is hidden or sold out is never shown${productIds.length > 0 ? ", nor is the page's own" : ""}.`),
      items.length > 0 ? h("ol", { class: "shelf" }, items.map((item) => tile(item, items.length))) : empty("No product passes the filter and has sales, so a page shows nothing."),
      items.length === 0 && lastDay && lastDay < date.value && padded(h("div", {}, button(`Show it on ${days(lastDay)}, the last day with activity`, () => {
        date.value = lastDay;
        refresh();
      }))),
    ];
  });
  date.addEventListener("change", refresh);
  time.addEventListener("change", refresh);

  /**
   * @param {string} said
   * @param {() => void} edit
   */
  function change(said, edit) {
    // Until the preview has caught up, its positions are those of an older draft.
    if (content.ariaBusy) return;
    edit();
    news.textContent = said;
    onPin();
  }

  /**
   * @param {Item} item
   * @param {number} position
   */
  const move = (item, position) => change(`${item.product.name} is pinned at ${position}.`, () => pinAt(draft, item, position, at()));

  /**
   * @param {Item} item
   * @param {number} length
   */
  function tile(item, length) {
    const { position, reason, product } = item;
    const pin = reason === "PINNED" ? pinsInForce(draft, at()).find((p) => p.product.id === product.id) : undefined;
    const why = reason === "RANKED" ? listName(draft)
      : reason === "FILLED" ? `Best sellers of ${plural(item.days ?? 0, "day")}` : pin?.until ? `Until ${instant(pin.until, shop)}` : "With no end";
    const element = h("li", { draggable: "true" },
      thumbnail(product),
      h("div", { class: "toolbar" }, h("strong", {}, position),
        reason === "PINNED" ? badge("Pinned", "info") : reason === "FILLED" ? badge("Filled", "warn") : badge("Ranked", "good")),
      h("span", { class: "name clip", title: product.name, dir: "auto" }, product.name),
      h("small", { class: "clip" }, [product.price && money(product.price, shop), product.brand?.name].filter(Boolean).join(" · ") || product.id),
      h("small", {}, why),
      h("div", { class: "moves" },
        iconButton("left", `Move ${product.name} earlier`, () => position > 1 && move(item, position - 1), { class: "plain" }),
        button(pin ? "Unpin" : "Pin", () => (pin ? change(`${product.name} is no longer pinned.`, () => unpin(draft, pin)) : move(item, position)),
          { class: "small", name: `pin ${product.id}`, "aria-label": `${pin ? "Unpin" : "Pin"} ${product.name}`, disabled: reason === "PINNED" && !pin }),
        iconButton("right", `Move ${product.name} later`, () => position < length && move(item, position + 1), { class: "plain" })));
    element.addEventListener("dragstart", (event) => {
      dragged = item;
      event.dataTransfer?.setData("text/plain", product.name);
    });
    element.addEventListener("dragend", () => (dragged = undefined));
    element.addEventListener("dragover", (event) => {
      if (!dragged) return;
      event.preventDefault();
      element.classList.add("target");
    });
    element.addEventListener("dragleave", () => element.classList.remove("target"));
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      element.classList.remove("target");
      if (dragged && dragged !== item) move(dragged, position);
    });
    return element;
  }

  const element = card("Preview", news, h("div", { class: "stack" },
    h("div", { class: "toolbar moments" }, field("Sales up to", date), field("Pins at a later time", time)), cart.element, content));
  return { element, refresh };
}
