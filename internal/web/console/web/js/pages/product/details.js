// What the catalog says of a product, and the parts of it that shelves go by.

import { changeDialog } from "../../form/dialog.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { instant, money } from "../../lib/format.js";
import { href } from "../../lib/route.js";
import { webAddress } from "../../lib/urls.js";
import { instantOf, wallClock } from "../../lib/zone.js";
import { badge, card, facts, padded } from "../../ui/blocks.js";
import { button, externalLink, field } from "../../ui/controls.js";
import { pathOf, pick } from "../../ui/picker.js";

/** @import {Label, Shop, View} from "../../types.js" */
/** @typedef {Label & {path: Label[], url: string | null}} Category */
/**
 * @typedef {{id: string, categories: Category[], releasedAt: string | null, tags?: string[],
 *   price: string | null, regularPrice: string | null, maxPrice: string | null}} Catalogued
 */

/** @param {View} view */
export function detailFields({ may }) {
  return `categories { id name url path { id name } } price regularPrice maxPrice releasedAt ${may("BACKEND") ? "tags" : ""}`;
}

/**
 * @param {Catalogued} product
 * @param {Shop} shop
 */
export function priceRange({ price, maxPrice }, shop) {
  return price && (maxPrice ? `${money(price, shop)} – ${money(maxPrice, shop)}` : money(price, shop));
}

/** @param {Category} category */
function inShop({ url }) {
  const address = webAddress(url);
  return address && externalLink("View in shop", address);
}

/**
 * @param {string} id
 * @param {View} view
 * @returns {Promise<Catalogued>}
 */
async function load(id, view) {
  const { product } = await query(`query($id: ID!) { product(id: $id) { id ${detailFields(view)} } }`, { id });
  if (!product) throw new Error("The product is hidden from this key.");
  return product;
}

/**
 * @param {Catalogued} product
 * @param {View} view
 */
export function detailsCard(product, view) {
  const mayEdit = view.may("BACKEND");
  const above = new Set(product.categories.flatMap(({ path }) => path.slice(0, -1).map(({ id }) => id)));
  const lowest = product.categories.filter(({ id }) => !above.has(id));
  const row = (/** @type {Category} */ category) => h("div", { class: "toolbar" },
    h("a", { href: href("/rankings", { category: category.id }), dir: "auto" }, pathOf(category)),
    inShop(category),
    mayEdit && button("Move or rename", () => editCategory(product.id, category.id, view), { class: "small", "aria-label": `Move or rename ${category.name}` }));
  return card("Catalog", mayEdit && button("Edit details", () => edit(product.id, view)), padded(facts([
    ["Price", priceRange(product, view.shop) ?? "Not known"],
    ["Before the sale", product.regularPrice && money(product.regularPrice, view.shop)],
    ["Categories", lowest.length > 0 ? h("div", { class: "stack" }, lowest.map(row)) : "None"],
    ["Tags", product.tags ? (product.tags.length > 0 ? h("div", { class: "toolbar" }, product.tags.map((tag) => badge(tag))) : "None") : null],
    ["Released", product.releasedAt ? instant(product.releasedAt, view.shop) : "Not known"],
  ])));
}

/**
 * @param {string} id
 * @param {View} view
 */
function edit(id, view) {
  return changeDialog({
    title: "Edit details", verb: "Save", deliberate: true,
    load: () => load(id, view),
    fields: ({ tags = [], releasedAt }) => [
      field("Tags", h("textarea", { name: "tags", rows: 4 }, tags.join("\n")), "One on each line. A source or an import that has tags replaces them."),
      field("Released", h("input", { type: "datetime-local", name: "releasedAt", value: wallClock(releasedAt, view.shop) }), `In ${view.shop.timeZone}.`),
    ],
    meanwhile: (before, now, changed) => [
      "tags" in changed && String(before.tags) !== String(now.tags) && `The tags are now: ${now.tags?.join(", ") || "none"}.`,
      "releasedAt" in changed && before.releasedAt !== now.releasedAt && "The release time has changed.",
    ].filter(Boolean),
    async send({ changed }) {
      if (Object.keys(changed).length === 0) return { unchanged: "The details are as they were." };
      const releasedAt = "releasedAt" in changed ? instantOf(changed.releasedAt, view.shop) : undefined;
      await mutate("productsUpsert(products: [$product])", "$product: ProductInput!", { product: { id, tags: changed.tags?.split("\n"), releasedAt } });
      return "The details are saved.";
    },
  });
}

/**
 * @param {string} productID
 * @param {string} id
 * @param {View} view
 */
function editCategory(productID, id, view) {
  return changeDialog({
    title: "Move or rename a category", verb: "Save", deliberate: true,
    load: async () => (await load(productID, view)).categories.find((category) => category.id === id),
    obstacle: (category) => !category && "The product is no longer in this category.",
    fields(category) {
      const parent = h("input", { name: "parentId", value: category?.path.at(-2)?.id, maxlength: 200 });
      return [
        field("Name", h("input", { name: "name", value: category?.name, required: true, maxlength: 1000 })),
        field("Parent's ID", parent, "Empty for the top. Its products are in the lists of every category above it."),
        h("div", {}, button("Find a parent", () => pick("Find a parent", "categories", (picked) => (parent.value = picked.id)))),
        field("Link", h("input", { name: "url", value: category?.url ?? "", inputmode: "url" }), "Its page in the shop."),
      ];
    },
    meanwhile: (before, now, changed) => (before && now ? [
      "name" in changed && before.name !== now.name && `The name is now ${now.name}.`,
      "url" in changed && before.url !== now.url && `The link is now ${now.url ?? "none"}.`,
      "parentId" in changed && before.path.at(-2)?.id !== now.path.at(-2)?.id && `The parent is now ${now.path.at(-2)?.name ?? "none"}.`,
    ].filter(Boolean) : []),
    async send({ changed }) {
      if (Object.keys(changed).length === 0) return { unchanged: "The category is as it was." };
      await mutate("categoriesUpsert(categories: [$category])", "$category: CategoryInput!", { category: { id, ...changed } });
      return "The category is saved.";
    },
  });
}
