import { ask, endpoint } from "./api.js";
import { h, Loading } from "./base.js";
import { hasConsent, trackShelf, watchImpression } from "./tracking.js";

/**
 * @typedef {`${number}`} Amount
 * @typedef {{id: string, name: string, url: string | null, price: Amount | null, regularPrice: Amount | null, maxPrice: Amount | null,
 *   thumbnailUrl: string | null, imageUrl: string | null, images: {thumbnailUrl: string | null}[]}} Product
 * @typedef {{handle: string, title: string, items: {reason: string, product: Product}[]}} Shelf
 */

/** @param {string | null} address */
function webAddress(address) {
  try {
    const url = new URL(address || "none:", document.baseURI);
    return /^https?:$/.test(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

/**
 * @param {Element} element
 * @param {string} currency
 */
function priceFormat(element, currency) {
  const options = /** @type {const} */ ({ style: "currency", currency });
  try {
    return new Intl.NumberFormat(element.closest("[lang]")?.getAttribute("lang")?.replace("_", "-") || undefined, options);
  } catch {
    return new Intl.NumberFormat(undefined, options);
  }
}

/**
 * Two buttons that scroll a list by its width. They show only if it overflows.
 * @param {HTMLElement} list
 * @param {string[]} labels
 */
function arrows(list, labels) {
  const direction = () => (getComputedStyle(list).direction === "rtl" ? -1 : 1);
  const buttons = ["previous", "next"].map((name, i) => {
    const button = h("button", { part: `arrow ${name}`, type: "button", "aria-label": labels[i], hidden: "" });
    // An item that is cut off at the edge is the first to be seen afterwards.
    button.onclick = () => {
      const pitch = list.scrollWidth / list.children.length;
      list.scrollBy((i ? 1 : -1) * direction() * Math.max(1, Math.floor(list.clientWidth / pitch)) * pitch, 0);
    };
    return button;
  });
  const update = () => {
    const before = Math.abs(list.scrollLeft);
    const overflow = list.scrollWidth - list.clientWidth;
    buttons.forEach((button, i) => {
      button.hidden = overflow < 2;
      button.setAttribute("aria-disabled", String((i ? overflow - before : before) < 2));
      button.toggleAttribute("data-leftward", (i === 0) === (direction() === 1));
    });
  };
  list.onscroll = update;
  new ResizeObserver(update).observe(list);
  return buttons;
}

customElements.define("shelfrank-shelf", class extends Loading {
  static observedAttributes = ["handle", "date", "category-id", "brand-id", "market", "member-id", "exclude-ids", "product-ids", "size", "prices",
    "heading", "heading-level", "pinned-label", "filled-label", "from-text", "previous-label", "next-label", "key", "endpoint"];

  /** @param {string} name */
  ids(name) {
    const text = this.given(name)?.trim() ?? "";
    return text.startsWith("[") ? JSON.parse(text) : text.split(",").map((id) => id.trim()).filter(Boolean);
  }

  async load() {
    /** @type {{shelf: Shelf | null, shop: {currency: string, tracking: boolean}}} */
    const { shelf, shop } = await ask(endpoint(this), `query($handle: String!, $date: Date, $category: ID, $brand: ID, $market: String, $member: ID,
      $exclude: [ID!]!, $products: [ID!]!, $size: Int) { shop { currency tracking }
      shelf(handle: $handle, date: $date, categoryId: $category, brandId: $brand, market: $market, memberId: $member,
        excludeIds: $exclude, productIds: $products, size: $size) {
        handle title items { reason product { id name url price regularPrice maxPrice thumbnailUrl imageUrl images { thumbnailUrl } } } } }`, {
      handle: this.given("handle"), date: this.given("date"), category: this.given("category-id"), brand: this.given("brand-id"),
      market: this.given("market"), member: this.given("member-id"), exclude: this.ids("exclude-ids"),
      // A cart may hold more products than the API takes.
      products: this.ids("product-ids").slice(0, 50), size: Number(this.given("size")) || undefined,
    });
    if (!shelf) throw new Error(`the shop has no shelf ${this.given("handle")}`);
    if (shelf.items.length === 0) return null;
    const prices = priceFormat(this, shop.currency);
    const list = h("ol", { part: "list", role: "list" }, ...shelf.items.map(({ reason, product }) => {
      const link = this.card(product, reason, prices);
      // The middle button opens a link too, but makes no click.
      const clicked = (/** @type {MouseEvent} */ event) => {
        if (event.button < 2 && shop.tracking && hasConsent() && link.hasAttribute("href")) trackShelf(shelf.handle, product.id, this);
      };
      link.onclick = clicked;
      link.onauxclick = clicked;
      return h("li", { part: `item ${reason.toLowerCase()}` }, link);
    }));
    // With no link to move to, the keyboard could not scroll it.
    if (!list.querySelector("[href]")) list.tabIndex = 0;
    const title = h("div", { part: "title", id: "title", role: "heading", "aria-level": this.given("heading-level") ?? "2" }, this.given("heading") ?? shelf.title);
    const buttons = arrows(list, [this.given("previous-label") ?? "Previous", this.given("next-label") ?? "Next"]);
    const section = h("section", { part: "shelf", "aria-labelledby": "title" }, h("header", { part: "header" }, title, ...buttons), list);
    if (shop.tracking) watchImpression(section, () => trackShelf(shelf.handle, undefined, this));
    return section;
  }

  /**
   * @param {Product} product
   * @param {string} reason
   * @param {Intl.NumberFormat} prices
   */
  card({ name, url, price, regularPrice, maxPrice, thumbnailUrl, imageUrl, images }, reason, prices) {
    const src = webAddress(images[0]?.thumbnailUrl ?? thumbnailUrl ?? imageUrl);
    const image = src && h("img", { part: "image", loading: "lazy", alt: "", src });
    if (image) image.onerror = () => image.remove();
    const wording = maxPrice ? (this.given("from-text") ?? "from {price}") : "{price}";
    return h("a", { part: "link", href: webAddress(url) },
      h("span", { part: "picture" }, image),
      h("span", { part: "name", dir: "auto" }, name),
      this.given("prices") !== "off" && h("span", { part: "price" },
        price && wording.replace("{price}", () => prices.format(price)),
        price && regularPrice && h("del", { part: "regular-price" }, prices.format(regularPrice))),
      // A pin is not passed off as a best seller, nor a best seller as bought with the page's product.
      reason === "PINNED" && h("span", { part: "label" }, this.given("pinned-label") ?? "Featured"),
      reason === "FILLED" && this.ids("product-ids").length > 0 && h("span", { part: "label" }, this.given("filled-label") ?? "Popular"));
  }
});
