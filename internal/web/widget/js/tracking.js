// Views, carts, impressions and clicks. Nothing is sent or stored until the page asks.

import { endpoint } from "./api.js";
import { Following, followers, h, tellFollowers } from "./base.js";

/** @typedef {[productId: string, handle: string, at: number]} Click */

/** A page says that its shopper has consented by having a shelfrank-track element. */
export const hasConsent = () => Boolean(document.querySelector("shelfrank-track"));

/** Stands in where the browser keeps nothing. */
let visitor = "";

/**
 * Sends a mutation with the visitor's ID, which lasts a day. A page that is loaded ahead of a click waits until it is shown.
 * @param {string} query
 * @param {object} variables
 * @param {Element} [element]
 */
function report(query, variables, element) {
  if (navigator.webdriver) return;
  if ("prerendering" in document && document.prerendering) {
    document.addEventListener("prerenderingchange", () => report(query, variables, element), { once: true });
    return;
  }
  const day = `${new Date().toDateString()} `;
  if (!visitor.startsWith(day)) visitor = day + crypto.getRandomValues(new Uint32Array(3)).join("-");
  try {
    const kept = localStorage.getItem("shelfrank.visitor");
    if (kept?.startsWith(day)) visitor = kept;
    else localStorage.setItem("shelfrank.visitor", visitor);
  } catch { /* Storage is off. */ }
  navigator.sendBeacon(endpoint(element), JSON.stringify({ query, variables: { visitor, ...variables } }));
}

/**
 * Reports a view or a cart.
 * @param {string} type
 * @param {string} productId
 * @param {Element} [element]
 */
function track(type, productId, element) {
  report("mutation($visitor: ID!, $event: TrackInput!) { eventsTrack(visitorId: $visitor, events: [$event]) { userErrors { message } } }",
    { event: { type: type.toUpperCase(), productId: String(productId) } }, element);
}

/**
 * Reports an impression of a shelf, or with a product a click, which the browser remembers.
 * @param {string} handle
 * @param {string} [productId]
 * @param {Element} [element]
 */
export function trackShelf(handle, productId, element) {
  if (productId) {
    recentClicks([String(productId), handle, Date.now()]);
    tellFollowers();
  }
  report(`mutation($visitor: ID!, $handle: String!, $productId: ID) {
    shelfTrack(visitorId: $visitor, handle: $handle, productId: $productId) { userErrors { message } } }`, { handle, productId }, element);
}

/**
 * Calls seen once a shelf has been in view for a second, with consent. It is in view while half of it is, or while
 * it fills half of the window's height.
 * @param {Element} shelf
 * @param {() => void} seen
 */
export function watchImpression(shelf, seen) {
  let inView = false;
  let timer = 0;
  const watcher = {
    follow() {
      if (!inView || document.hidden || !hasConsent()) {
        clearTimeout(timer);
        timer = 0;
        return;
      }
      timer ||= setTimeout(() => {
        observer.disconnect();
        followers.delete(watcher);
        seen();
      }, 1000);
    },
  };
  const observer = new IntersectionObserver((entries) => {
    const { intersectionRatio, intersectionRect } = entries[entries.length - 1];
    inView = intersectionRatio >= 0.5 || intersectionRect.height >= innerHeight / 2;
    if (inView) followers.add(watcher);
    else followers.delete(watcher);
    watcher.follow();
  }, { threshold: Array.from({ length: 101 }, (_, i) => i / 100) });
  observer.observe(shelf);
}

/**
 * Returns the last 100 clicks of the past 7 days, newest first, and deletes any others.
 * @param {Click[]} added
 * @returns {Click[]}
 */
function recentClicks(...added) {
  try {
    /** @type {Click[]} */
    const all = [...added, ...JSON.parse(localStorage.getItem("shelfrank.clicks") ?? "[]")];
    const recent = all.filter(([, , at]) => Date.now() - at < 7 * 86_400_000).slice(0, 100);
    if (all.length > 0) localStorage.setItem("shelfrank.clicks", JSON.stringify(recent));
    return recent;
  } catch {
    return [];
  }
}

/**
 * The handle of the shelf that a product was last clicked on, or null.
 * @param {string | null} productId
 */
function shelfOf(productId) {
  return (hasConsent() && recentClicks().find(([id]) => id === String(productId))?.[1]) || null;
}

/** For a shopper who takes their consent back. */
function forget() {
  document.querySelectorAll("shelfrank-track").forEach((element) => element.remove());
  visitor = "";
  try {
    localStorage.removeItem("shelfrank.visitor");
    localStorage.removeItem("shelfrank.clicks");
  } catch { /* Storage is off. */ }
}

Object.assign(window, { shelfrank: { track, trackShelf, shelfOf, forget } });

customElements.define("shelfrank-track", class extends HTMLElement {
  static observedAttributes = ["type", "product-id"];
  /** What it last reported since it was put on the page. */
  sent = "";

  connectedCallback() {
    this.sent = "";
    this.attributeChangedCallback();
    tellFollowers();
  }

  disconnectedCallback() {
    tellFollowers();
  }

  async attributeChangedCallback() {
    // Attributes that are set together make one event.
    await null;
    const type = this.getAttribute("type") ?? "VIEW";
    const id = this.getAttribute("product-id");
    const event = `${type} ${id}`;
    if (!id || !this.isConnected || event === this.sent) return;
    this.sent = event;
    track(type, id, this);
  }
});

// In an add-to-cart form, this is a hidden field with the shelf that the product was clicked on. With no such click it is no field.
customElements.define("shelfrank-field", class extends Following {
  static observedAttributes = ["product-id", "name", "form"];

  follow() {
    const value = shelfOf(this.getAttribute("product-id"));
    this.replaceChildren(...(value ? [h("input", { type: "hidden", name: this.given("name") ?? "shelf", form: this.getAttribute("form"), value })] : []));
  }
});
