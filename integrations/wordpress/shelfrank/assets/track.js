// Reports views, carts, and shelves' impressions and clicks to shelfrank. Without consent it sends and stores nothing.
// src/Tracking.php describes the two cookies.
(() => {
  /**
   * @typedef {object} Globals
   * @property {{endpoint: string, productId: string, needsConsent: boolean, cookiePath: string}} shelfrankTracking
   * @property {(category: string) => boolean} [wp_has_consent] This and the next three are the WP Consent API's.
   * @property {string} [wp_consent_type]
   * @property {string} [wp_fallback_consent_type]
   * @property {boolean | string} [waitfor_consent_hook]
   * @property {(element: Element) => {on: (events: string, handler: () => void) => void}} [jQuery]
   */
  const page = /** @type {Window & typeof globalThis & Globals} */ (window);

  const cardClass = "shelfrank-on-";
  const cardSelector = `[class*="${cardClass}"]`;
  const cartsCookie = "shelfrank_carts";
  const clicksCookie = "shelfrank_clicks";
  const visitorKey = "shelfrank.visitor";
  const weekSeconds = 7 * 24 * 3600;
  const maxClicks = 30;

  /** Whether the page's view has been reported, and its shelves are being watched. */
  let begun = false;
  /** Stands in where the browser keeps nothing. */
  let visitor = "";

  /** Returns null while the site's banner has yet to say which rules apply to this visitor. */
  function consent() {
    if (page.waitfor_consent_hook && !page.wp_consent_type) return null;
    // With no banner to set a type, the API says yes to everything.
    if (page.wp_has_consent && (page.wp_consent_type || page.wp_fallback_consent_type)) return page.wp_has_consent("statistics");
    return page.shelfrankTracking.needsConsent ? null : true;
  }

  /** @param {string} name */
  function cookie(name) {
    return document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
  }

  /**
   * @param {string} name
   * @param {string} value
   * @param {number} [seconds] Without it, the cookie lasts until the browser closes.
   */
  function setCookie(name, value, seconds) {
    const age = seconds === undefined ? "" : `; max-age=${seconds}`;
    document.cookie = `${name}=${value}; path=${page.shelfrankTracking.cookiePath}; samesite=lax${age}`;
  }

  /** The ID is random, and lasts a day. */
  function visitorId() {
    const day = `${new Date().toDateString()} `;
    if (!visitor.startsWith(day)) visitor = day + crypto.getRandomValues(new Uint32Array(3)).join("-");
    try {
      const kept = localStorage.getItem(visitorKey);
      if (kept?.startsWith(day)) visitor = kept;
      else localStorage.setItem(visitorKey, visitor);
    } catch { /* Storage is off. */ }
    return visitor;
  }

  function forget() {
    for (const name of [cartsCookie, clicksCookie].filter(cookie)) setCookie(name, "", 0);
    try {
      localStorage.removeItem(visitorKey);
    } catch { /* Storage is off. */ }
  }

  /**
   * @param {string} query
   * @param {object} variables
   */
  function send(query, variables) {
    navigator.sendBeacon(page.shelfrankTracking.endpoint, JSON.stringify({ query, variables: { visitor: visitorId(), ...variables } }));
  }

  /**
   * @param {"VIEW" | "CART"} type
   * @param {string[]} productIds
   */
  function sendEvents(type, productIds) {
    if (productIds.length === 0) return;
    send("mutation($visitor: ID!, $events: [TrackInput!]!) { eventsTrack(visitorId: $visitor, events: $events) { userErrors { message } } }",
      { events: productIds.map((productId) => ({ type, productId })) });
  }

  /**
   * @param {string} handle
   * @param {string} [productId] With one it is a click, and without an impression.
   */
  function sendShelf(handle, productId) {
    send("mutation($visitor: ID!, $handle: String!, $productId: ID) { shelfTrack(visitorId: $visitor, handle: $handle, productId: $productId) { userErrors { message } } }",
      { handle, productId });
  }

  function reportCarts() {
    if (!begun || !consent()) return;
    const productIds = cookie(cartsCookie).split(".").slice(1);
    setCookie(cartsCookie, "0");
    sendEvents("CART", productIds);
  }

  /**
   * Returns what follows the prefix in one of an element's classes.
   * @param {Element} element
   * @param {string} prefix
   * @param {RegExp} pattern
   */
  function classValue(element, prefix, pattern) {
    return [...element.classList].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length)).find((value) => pattern.test(value));
  }

  /** @param {Element} card */
  const handleOf = (card) => classValue(card, cardClass, /^[\w-]+$/);

  /** @param {MouseEvent} event */
  function noteClick(event) {
    if (!begun || !consent() || event.button > 1 || !(event.target instanceof Element)) return;
    const control = event.target.closest("a[href], button");
    const card = control?.closest(cardSelector);
    if (!control || !card) return;
    // A card may also link to the cart, a category or a wish list. Its picture links to the product.
    const productLink = card.querySelector("a[href] img")?.closest("a") ?? card.querySelector("a[href]");
    if (!control.matches(".add_to_cart_button") && control.getAttribute("href") !== productLink?.getAttribute("href")) return;
    const handle = handleOf(card);
    const productId = classValue(card, "post-", /^\d+$/);
    if (!handle || !productId) return;
    const now = Math.floor(Date.now() / 1000);
    const others = cookie(clicksCookie).split("~").filter((click) => !click.startsWith(`${productId}.`) && Number(click.split(".")[2]) > now - weekSeconds);
    setCookie(clicksCookie, [...others, `${productId}.${handle}.${now}`].slice(-maxClicks).join("~"), weekSeconds);
    sendShelf(handle, productId);
  }

  /**
   * Reports an impression once half of the shelf, or half of the screen's worth of it, has been in view for a second.
   * @param {Element} list
   * @param {string} handle
   */
  function watch(list, handle) {
    let inView = false;
    let timer = 0;
    const check = () => {
      if (!inView || document.hidden) {
        clearTimeout(timer);
        timer = 0;
        return;
      }
      timer ||= setTimeout(() => {
        observer.disconnect();
        document.removeEventListener("visibilitychange", check);
        if (consent()) sendShelf(handle);
      }, 1000);
    };
    const observer = new IntersectionObserver((entries) => {
      const { boundingClientRect: whole, intersectionRect: seen } = entries[entries.length - 1];
      const most = Math.min(whole.width, innerWidth) * Math.min(whole.height, innerHeight);
      inView = most > 0 && seen.width * seen.height >= most / 2;
      check();
    }, { threshold: Array.from({ length: 101 }, (_, percent) => percent / 100) });
    observer.observe(list);
    document.addEventListener("visibilitychange", check);
  }

  function followConsent() {
    const given = consent();
    if (given === false) forget();
    if (!given) return;
    if (!begun) {
      begun = true;
      sendEvents("VIEW", [page.shelfrankTracking.productId].filter(Boolean));
      const lists = new Map([...document.querySelectorAll(cardSelector)].map((card) => [card.parentElement, handleOf(card)]));
      for (const [list, handle] of lists) if (list && handle) watch(list, handle);
    }
    reportCarts();
  }

  function start() {
    if (!page.shelfrankTracking || navigator.webdriver) return;
    // A page that the browser has loaded ahead has not been seen yet.
    if ("prerendering" in document && document.prerendering) {
      document.addEventListener("prerenderingchange", start, { once: true });
      return;
    }
    document.addEventListener("wp_consent_type_defined", followConsent);
    document.addEventListener("wp_listen_for_consent_change", followConsent);
    // Capturing sees a click before WooCommerce stops it.
    document.addEventListener("click", noteClick, true);
    document.addEventListener("auxclick", noteClick, true);
    document.addEventListener("visibilitychange", reportCarts);
    document.body.addEventListener("wc-blocks_added_to_cart", reportCarts);
    page.jQuery?.(document.body).on("added_to_cart", reportCarts);
    followConsent();
  }

  // A consent plugin may set its rules as late as this, and a plugin that combines scripts may change their order.
  if (document.readyState === "complete") start();
  else addEventListener("load", start);
})();
