// The best-selling or the trending categories and brands.

import { excessBar } from "../../charts/excess.js";
import { query } from "../../lib/api.js";
import { addDays } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { count, days, plural, tenths } from "../../lib/format.js";
import { listOf } from "../../lib/list.js";
import { choose, href, hrefWith } from "../../lib/route.js";
import { loadSignals } from "../../lib/signals.js";
import { card, empty, table } from "../../ui/blocks.js";
import { linkButton, segmented, select } from "../../ui/controls.js";
import { dateControls, signalControl } from "../../ui/list-controls.js";
import { frame, marketControl } from "./frame.js";

/** @import {Label, View} from "../../types.js" */
/** @typedef {{rank: number, score: number | null, label: Label & {path?: Label[]}}} Group */

const chosen = "list: $list, days: $days, date: $date, signal: $signal, market: $market";
const groupsQuery = `query($list: ListKind!, $days: Int!, $date: Date, $signal: Signal! = BUYERS, $market: String, $parent: ID) {
  categories: groups(by: CATEGORY, parentId: $parent, ${chosen}) { rank score label: category { id name path { id name } } }
  brands: groups(by: BRAND, ${chosen}) { rank score label: brand { id name } }
}`;

/** @param {View} view */
export async function groupsPage(view) {
  const { shop, params, signal, may } = view;
  const trending = params.get("list") === "trending";
  const lengths = trending ? [1, 3, 7, 14] : [1, 7, 30, 90, 365];
  const length = lengths.find((n) => String(n) === params.get("days")) ?? 7;
  const { date } = listOf(view);
  const [market, parent] = [params.get("market"), params.get("parent")];
  const signals = (await loadSignals(view)).filter(({ money }) => !money);
  const counted = signals.find((s) => s.field === params.get("signal")) ?? signals.find((s) => s.signal === "BUYERS");
  const variables = { list: trending ? "TRENDING" : "BEST_SELLERS", days: length, date, signal: counted?.signal, market, parent };
  /** @type {[{categories: Group[], brands: Group[]}, HTMLElement | false]} */
  const [{ categories, brands }, markets] = await Promise.all([query(groupsQuery, variables, signal), marketControl(view)]);

  /**
   * @param {"category" | "brand"} kind
   * @param {Group[]} groups
   */
  function rows(kind, groups) {
    const what = kind === "category" && parent ? "subcategory" : kind;
    if (groups.length === 0) return empty(`No ${what} ${trending ? "is trending in" : "is ranked for"} ${days(addDays(date, 1 - length), date)}.`);
    const products = (/** @type {string} */ id) => (trending
      ? href("/rankings/trending", { [kind]: id, market, date: params.get("date"), last: `${length}d`, signal: params.get("signal") })
      : href("/rankings", { [kind]: id, market, date: params.get("date"), period: length === 1 ? null : length === 7 ? "weekly" : "monthly" }));
    return table([
      ["#", (g) => g.rank, "rank"],
      ["Name", ({ label }) => h("a", { class: "name clip", href: products(label.id), title: label.name, dir: "auto" }, label.name), "main"],
      may("BACKEND") && ["", (g) => excessBar(g.score ?? 0, 0, groups[0].score ?? 0), "trend minor"],
      may("BACKEND") && [trending ? "Score" : (counted?.label ?? ""), (g) => (trending ? tenths : count)(g.score ?? 0), "number"],
      kind === "category" && ["", ({ label }) => linkButton("Within", hrefWith({ parent: label.id }), { class: "button small", "aria-label": `Within ${label.name}` })],
    ], groups, "ranking groups");
  }
  const above = categories[0]?.label.path?.slice(0, -1);
  return [
    ...frame(view),
    h("div", { class: "toolbar" },
      segmented("List", [["", "Best-selling"], ["trending", "Trending now"]], trending ? "trending" : "", (list) => choose({ list })),
      select("Window", lengths.map((n) => [String(n), plural(n, "day")]), String(length), (n) => choose({ days: n })),
      dateControls(date, shop, (steps) => addDays(date, steps)),
      h("span", { class: "spacer" }), counted && signalControl(signals, counted), markets),
    h("div", { class: "halves" },
      card(parent ? `Categories within ${above?.at(-1)?.name ?? parent}` : "Categories",
        parent && linkButton("Up", hrefWith({ parent: above?.at(-2)?.id }), { class: "button small" }), rows("category", categories)),
      card("Brands", null, rows("brand", brands))),
  ];
}
