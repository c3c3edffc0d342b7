// shelfrank's elements for a shop's pages: shelfrank-shelf, shelfrank-badge and shelfrank-track.
// It is served as it is written, and must stay within 6 KB gzipped.
(() => {
  // A page may have the script once for each shelf.
  if (customElements.get("shelfrank-shelf")) return;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript ?? document.querySelector('script[src*="/shelf.js"]'));

  /**
   * @typedef {{name: string, url: string | null, price: string | null, imageUrl: string | null, images: {thumbnailUrl: string | null}[]}} Product
   * @typedef {{title: string, items: {reason: string, product: Product}[]}} Shelf
   * @typedef {{rank: number, category: {name: string} | null}} Badge
   */

  /** @param {Element} [element] */
  function endpoint(element) {
    const url = new URL(element?.getAttribute("endpoint") ?? "graphql", element?.hasAttribute("endpoint") ? document.baseURI : script.src);
    url.searchParams.set("key", element?.getAttribute("key") ?? script.dataset.key ?? "");
    return url;
  }

  /**
   * A GET with its key in the URL needs no preflight, and any cache can keep it.
   * @param {URL} url
   * @param {string} query
   * @param {object} variables
   */
  async function ask(url, query, variables) {
    url.searchParams.set("query", query.replace(/\s+/g, " "));
    url.searchParams.set("variables", JSON.stringify(variables));
    const { data, errors } = await (await fetch(url, { credentials: "omit", signal: AbortSignal.timeout(10_000) })).json();
    if (errors) throw new Error(errors[0].message);
    return data;
  }

  /**
   * Text only ever becomes a text node or an attribute's value.
   * @param {string} tag
   * @param {Record<string, string | null>} attributes
   * @param {(Node | string | false | null)[]} children
   */
  function h(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(name, value);
    for (const child of children) if (child) element.append(child);
    return element;
  }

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

  // The host's height is fixed and the pictures take what is left of it, so nothing that arrives moves the page.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host(shelfrank-shelf) { display: block; height: 21em }
    :host(shelfrank-shelf:is([hidden], [data-state=empty], [data-state=error])) { display: none !important }
    :host(shelfrank-badge:not([hidden])) { display: block; min-height: 1.75em }
    * { box-sizing: border-box }
    section, a { display: flex; flex-direction: column; height: 100% }
    [part=title] { margin: 0 0 .6em; font-size: 1.25em; font-weight: 600; line-height: 1.3 }
    ol { display: flex; flex: 1 1 auto; gap: var(--shelfrank-gap, 1em); min-height: 0; margin: 0; padding: 0; list-style: none;
      overflow: auto hidden; scroll-snap-type: x proximity; scrollbar-width: thin }
    li { flex: none; width: var(--shelfrank-width, 12em); scroll-snap-align: start }
    a { position: relative; gap: .25em; color: inherit; line-height: 1.3; text-decoration: none; outline-offset: -2px }
    a[href]:hover [part=name] { text-decoration: underline }
    [part=picture] { position: relative; flex: 1 1 var(--shelfrank-width, 12em); min-height: 0; margin-bottom: .25em; overflow: hidden;
      border-radius: var(--shelfrank-radius, .5em); background: var(--shelfrank-backdrop, #8881) }
    img { position: absolute; width: 100%; height: 100%; object-fit: var(--shelfrank-fit, cover) }
    [part=name] { display: -webkit-box; flex: none; height: 2.6em; overflow: hidden; overflow-wrap: anywhere; -webkit-box-orient: vertical; -webkit-line-clamp: 2 }
    [part=price] { flex: none; height: 1.6em; font-weight: 600 }
    [part=label], [part=badge] { padding: 0 .7em; border-radius: 1em; background: var(--shelfrank-accent, #222);
      color: var(--shelfrank-on-accent, #fff); font-size: .8em; font-weight: 600; line-height: 1.9 }
    [part=label] { position: absolute; top: .7em; inset-inline-start: .7em }
    [part=badge] { display: table }`);

  /** An element that loads again whenever its attributes change, and shows only the last answer. */
  class Loading extends HTMLElement {
    root = this.attachShadow({ mode: "open" });
    round = 0;

    connectedCallback() {
      this.root.adoptedStyleSheets = [sheet];
      this.attributeChangedCallback();
    }

    async attributeChangedCallback() {
      const round = ++this.round;
      // Attributes that are set together make one request.
      await null;
      if (round !== this.round || !this.isConnected) return;
      this.dataset.state ??= "loading";
      const content = await this.load().catch((error) => console.warn("shelfrank:", error));
      if (round !== this.round) return;
      this.root.replaceChildren(...(content ? [content] : []));
      this.dataset.state = content ? "ready" : content === null ? "empty" : "error";
      this.dispatchEvent(new CustomEvent(`shelfrank-${this.dataset.state}`, { bubbles: true }));
    }

    /** @returns {Promise<Node | null>} Null if there is nothing to show. */
    async load() {
      return null;
    }

    /** @param {string} name */
    given(name) {
      return this.getAttribute(name) || undefined;
    }
  }

  const shelfArguments = ["handle", "date", "category-id", "brand-id", "market", "member-id", "exclude-ids", "product-ids", "size"];

  /** @param {string} text IDs with commas between, or a JSON array. */
  const idsOf = (text) => (text.startsWith("[") ? JSON.parse(text) : text.split(",").filter(Boolean));

  customElements.define("shelfrank-shelf", class extends Loading {
    static observedAttributes = [...shelfArguments, "heading", "heading-level", "pinned-label", "filled-label", "key", "endpoint"];

    async load() {
      const [handle, date, category, brand, market, member, exclude = "", products = "", size] = shelfArguments.map((name) => this.given(name));
      /** @type {{shelf: Shelf | null, shop: {currency: string}}} */
      const { shelf, shop } = await ask(endpoint(this), `query($handle: String!, $date: Date, $category: ID, $brand: ID, $market: String, $member: ID, $exclude: [ID!]!,
        $products: [ID!]!, $size: Int) {
        shop { currency }
        shelf(handle: $handle, date: $date, categoryId: $category, brandId: $brand, market: $market, memberId: $member, excludeIds: $exclude,
          productIds: $products, size: $size) {
          title items { reason product { name url price imageUrl images { thumbnailUrl } } } } }`,
      { handle, date, category, brand, market, member, exclude: idsOf(exclude), products: idsOf(products), size: size && Number(size) });
      if (!shelf) throw new Error(`the shop has no shelf ${handle}`);
      if (shelf.items.length === 0) return null;
      const prices = priceFormat(this, shop.currency);
      const list = h("ol", { part: "list", role: "list" }, ...shelf.items.map(({ reason, product }) => {
        const src = webAddress(product.images[0]?.thumbnailUrl ?? product.imageUrl);
        const image = src && h("img", { part: "image", loading: "lazy", alt: "", src });
        if (image) image.onerror = () => image.remove();
        return h("li", { part: `item ${reason.toLowerCase()}` }, h("a", { part: "link", href: webAddress(product.url) },
          h("span", { part: "picture" }, image),
          h("span", { part: "name", dir: "auto" }, product.name),
          h("span", { part: "price" }, product.price && prices.format(/** @type {`${number}`} */ (product.price))),
          // A pin is not passed off as a best seller, nor a best seller as bought with the page's product.
          reason === "PINNED" && h("span", { part: "label" }, this.given("pinned-label") ?? "Featured"),
          reason === "FILLED" && products && h("span", { part: "label" }, this.given("filled-label") ?? "Popular")));
      }));
      // With no link to move to, the keyboard could not scroll it.
      if (!list.querySelector("[href]")) list.tabIndex = 0;
      return h("section", { part: "shelf", "aria-labelledby": "title" },
        h("div", { part: "title", id: "title", role: "heading", "aria-level": this.given("heading-level") ?? "2" }, this.given("heading") ?? shelf.title), list);
    }
  });

  /** @type {Map<string, {ids: string[], answer: Promise<({badges: Badge[]} | null)[]>}>} The requests for badges that are still gathering products. */
  const batches = new Map();

  customElements.define("shelfrank-badge", class extends Loading {
    static observedAttributes = ["product-id", "period", "date", "top", "formula", "text", "shop-text", "key", "endpoint"];

    async load() {
      const number = (/** @type {string} */ name) => this.given(name) && Number(this.given(name));
      const url = endpoint(this);
      const variables = { period: this.given("period")?.toUpperCase(), date: this.given("date"), top: number("top"), formula: this.given("formula") };
      const name = url + JSON.stringify(variables);
      let batch = batches.get(name);
      // Fifty IDs keep the URL within what proxies take.
      if (!batch || batch.ids.length === 50) {
        /** @type {string[]} */
        const ids = [];
        batches.set(name, (batch = { ids, answer: new Promise((resolve) => setTimeout(resolve, 10)).then(async () => {
          batches.delete(name);
          return (await ask(url, `query($ids: [ID!]!, $period: Period! = WEEKLY, $date: Date, $top: Int! = 10, $formula: String) {
            productsById(ids: $ids) { badges(period: $period, date: $date, top: $top, formula: $formula) { rank category { name } } } }`,
          { ids, ...variables })).productsById;
        }) }));
      }
      const index = batch.ids.push(this.given("product-id") ?? "") - 1;
      const badge = (await batch.answer)[index]?.badges[0];
      if (!badge) return null;
      const text = badge.category ? (this.given("text") ?? "#{rank} in {category}") : (this.given("shop-text") ?? "#{rank} best seller");
      return h("span", { part: "badge" }, text.replace(/{(rank|category)}/g, (_, part) => String(part === "rank" ? badge.rank : badge.category?.name)));
    }
  });

  /** Stands in where the browser keeps nothing. */
  let visitor = "";

  /**
   * Reports a view or a cart. Nothing is sent or stored until a page calls it, and the visitor's ID lasts a day.
   * @param {string} type
   * @param {string} productId
   * @param {Element} [element]
   */
  function track(type, productId, element) {
    const day = `${new Date().toDateString()} `;
    if (!visitor.startsWith(day)) visitor = day + crypto.getRandomValues(new Uint32Array(3)).join("-");
    try {
      const kept = localStorage.getItem("shelfrank.visitor");
      if (kept?.startsWith(day)) visitor = kept;
      else localStorage.setItem("shelfrank.visitor", visitor);
    } catch { /* Storage is off. */ }
    navigator.sendBeacon(endpoint(element), JSON.stringify({
      query: "mutation($visitor: ID!, $event: TrackInput!) { eventsTrack(visitorId: $visitor, events: [$event]) { userErrors { message } } }",
      variables: { visitor, event: { type: type.toUpperCase(), productId: String(productId) } },
    }));
  }
  Object.assign(window, { shelfrank: { track } });

  customElements.define("shelfrank-track", class extends HTMLElement {
    static observedAttributes = ["type", "product-id"];
    /** What it last reported since it was put on the page. */
    sent = "";

    connectedCallback() {
      this.sent = "";
      this.attributeChangedCallback();
    }

    async attributeChangedCallback() {
      // Attributes that are set together make one event.
      await null;
      const type = this.getAttribute("type") ?? "VIEW", id = this.getAttribute("product-id"), event = `${type} ${id}`;
      if (!id || !this.isConnected || event === this.sent) return;
      this.sent = event;
      track(type, id, this);
    }
  });
})();
