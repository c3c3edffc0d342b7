import { ask, endpoint } from "./api.js";
import { h, Loading } from "./base.js";

/** @typedef {{rank: number, categoryName: string | null}} Badge */

/** @type {Map<string, {ids: string[], answer: Promise<({badges: Badge[]} | null)[]>}>} The requests for badges that are still gathering products. */
const batches = new Map();

customElements.define("shelfrank-badge", class extends Loading {
  static observedAttributes = ["product-id", "period", "date", "top", "formula", "text", "shop-text", "key", "endpoint"];

  async load() {
    const url = endpoint(this);
    const top = this.given("top");
    const variables = { period: this.given("period")?.toUpperCase(), date: this.given("date"), top: top && Number(top), formula: this.given("formula") };
    const name = url + JSON.stringify(variables);
    let batch = batches.get(name);
    // Fifty IDs keep the URL within what proxies take.
    if (!batch || batch.ids.length === 50) {
      /** @type {string[]} */
      const ids = [];
      const answer = new Promise((resolve) => setTimeout(resolve, 10)).then(async () => {
        batches.delete(name);
        const data = await ask(url, `query($ids: [ID!]!, $period: Period! = WEEKLY, $date: Date, $top: Int! = 10, $formula: String) {
          productsById(ids: $ids) { badges(period: $period, date: $date, top: $top, formula: $formula) { rank categoryName } } }`, { ids, ...variables });
        return data.productsById;
      });
      batch = { ids, answer };
      batches.set(name, batch);
    }
    const index = batch.ids.push(this.given("product-id") ?? "") - 1;
    const badge = (await batch.answer)[index]?.badges[0];
    if (!badge) return null;
    const text = badge.categoryName ? (this.given("text") ?? "#{rank} in {category}") : (this.given("shop-text") ?? "#{rank} best seller");
    return h("span", { part: "badge" }, text.replace(/{(rank|category)}/g, (_, part) => String(part === "rank" ? badge.rank : badge.categoryName)));
  }
});
