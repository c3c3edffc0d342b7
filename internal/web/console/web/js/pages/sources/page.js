import { actionButton } from "../../form/action.js";
import { h } from "../../lib/dom.js";
import { count, instant, plural, words } from "../../lib/format.js";
import { href } from "../../lib/route.js";
import { badge, card, copyable, facts, heading, padded } from "../../ui/blocks.js";
import { button, linkButton } from "../../ui/controls.js";
import { notice } from "../../ui/feedback.js";
import { live } from "../../ui/live.js";
import { loadSources, platforms } from "./data.js";
import { confirmDeletions, connect, remove, sync } from "./forms.js";

/** @import {View} from "../../types.js" */
/** @import {Platform, Source} from "./data.js" */

/** @type {Record<Platform, string>} */
const promises = {
  WOOCOMMERCE: "Reads the store's products and its whole order history, then keeps up with every order, edit and refund. It needs no plugin.",
  SHOPIFY: "Takes each order, refund and product from the store's webhooks. The history comes from its exports, before or after.",
};

/** @type {Record<Source["state"], "good" | "info" | "warn" | "bad">} */
const tones = { LIVE: "good", SYNCING: "info", WAITING: "info", QUIET: "warn", NEEDS_CONFIRMATION: "warn", FAILING: "bad" };

const stages = { PRODUCTS: "Reading products", ORDERS: "Reading orders", DELETIONS: "Checking for deletions" };

/** @param {View} view */
export async function sourcesPage(view) {
  const all = /** @type {Platform[]} */ (Object.keys(platforms));
  return [
    heading("Sources", `The stores that feed ${view.shop.slug}. Times are in ${view.shop.timeZone}.`),
    await live(view.signal, () => loadSources(view.signal), (sources) => [
      sources.map((source) => sourceCard(source, view)),
      all.filter((platform) => !sources.some((source) => source.platform === platform)).map((platform) =>
        card(platforms[platform], button(`Connect ${platforms[platform]}`, () => connect(platform), { class: sources.length === 0 ? "primary" : "" }),
          padded(h("p", {}, promises[platform])))),
    ]),
  ];
}

/**
 * @param {Source} source
 * @param {View} view
 */
function sourceCard(source, { shop }) {
  const [name, pulls] = [platforms[source.platform], source.platform === "WOOCOMMERCE"];
  const when = (/** @type {string | null} */ at) => (at ? instant(at, shop) : "Never");
  return card([name, " ", badge(words(source.state), tones[source.state])], [
    pulls && actionButton("Sync now", () => sync(source), { class: "small" }),
    pulls && linkButton("Order statuses", href("/sources/statuses"), { class: "button small" }),
    button("New credentials", () => connect(source.platform, source), { class: "small", "aria-label": `New credentials for ${name}` }),
    button("Remove", () => remove(source), { class: "small", "aria-label": `Remove ${name}` }),
  ], padded(
    source.url && h("p", { class: "address" }, source.url),
    source.state === "FAILING" && notice("bad", h("p", {}, sentence(source.lastError)), source.retryAt && h("p", {}, `Next attempt: ${when(source.retryAt)}.`)),
    source.heldDeletions > 0 && source.state !== "SYNCING" && notice("warn",
      h("p", {}, `The store no longer lists ${plural(source.heldDeletions, "order")}. That is unusually many, so they still count.`),
      h("div", { class: "toolbar" }, button("They were deleted on purpose", () => confirmDeletions(source), { class: "small" }))),
    source.state === "QUIET" && notice("warn", h("p", {}, pulls
      ? "The store has not been polled lately, so new orders are missing. Check that a shelfrank worker is running."
      : "No webhook has been applied for a day. If the store has had orders since, check that its webhooks still exist, and import a new export.")),
    source.notices.map((text) => notice("warn", h("p", {}, text))),
    source.progress && progress(source.progress),
    facts([
      ["Last success", when(source.lastSuccessAt)],
      ["Last full pass", pulls ? when(source.lastPassAt) : null],
      ["Changes come by", pulls ? (source.webhooksActive ? "Webhooks and polling" : "Polling") : null],
      ["Last error", when(source.lastErrorAt)],
      ["Set aside", count(source.setAside)],
      ["Lines left out", source.linesLeftOut > 0 ? count(source.linesLeftOut) : null],
      ["Money left out", source.moneyLeftOut.map((sum) => `${sum.amount} ${sum.currency} in ${plural(sum.orders, "order")}`).join(", ") || null],
    ]),
    source.state !== "FAILING" && source.lastError && h("p", { class: "muted" }, `The last error: ${source.lastError}.`),
    source.moneyLeftOut.length > 0 && h("p", { class: "muted" }, "An order in another currency with no exchange rate adds its units and its buyer, but no revenue."),
    source.linesLeftOut > 0 && h("p", { class: "muted" }, "A line is left out if its product was deleted before it was ever seen, or if its amount is negative."),
    source.setAside > 0 && h("div", { class: "toolbar" }, linkButton("See what was set aside", href("/sources/aside", { id: source.id }))),
    !source.webhooksActive && webhooks(source, shop.slug)));
}

/** @param {string | null} message */
function sentence(message) {
  return message && `${message[0].toUpperCase()}${message.slice(1)}.`;
}

/** @param {NonNullable<Source["progress"]>} progress */
function progress({ stage, done, total }) {
  return h("div", { class: "progress wide" },
    h("small", {}, stages[stage]),
    h("progress", { "aria-label": stages[stage], ...(total > 0 && { max: total, value: done }) }),
    h("small", {}, total > 0 && `${count(done)} of ${count(total)}`));
}

/**
 * @param {Source} source
 * @param {string} slug
 */
function webhooks({ platform, state, webhookUrl, webhookReachable, webhookTopics }, slug) {
  const needed = platform === "SHOPIFY";
  return h("details", { open: needed && state === "WAITING" },
    h("summary", {}, needed ? "Webhooks and history" : "Make it quicker with webhooks"),
    h("div", { class: "stack" },
      h("p", {}, needed
        ? "Under Settings › Notifications › Webhooks, create these in JSON, each with the address below."
        : "Connect with a key that may write, and they are made for you. Or connect with a webhook secret, and add these under WooCommerce › Settings › Advanced › Webhooks."),
      h("div", { class: "toolbar" }, webhookTopics.map(({ label }) => badge(label))),
      copyable(webhookUrl),
      !webhookReachable && notice("warn", "The store needs a public https address to post to. The operator sets it in SHELFRANK_PUBLIC_URL."),
      needed && [h("p", {}, "For the history, export the products and the orders, and import both:"), copyable(`shelfrank import --shop ${slug} products_export.csv orders_export.csv`)]));
}
