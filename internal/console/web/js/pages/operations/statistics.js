import { mutate } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, days, instant, plural, words } from "../../lib/format.js";
import { reload } from "../../lib/route.js";
import { badge, card } from "../../ui/blocks.js";
import { button, field } from "../../ui/controls.js";
import { changeDialog } from "../../ui/dialog.js";
import { records, stateBadge, took } from "./records.js";

/** @import {View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/**
 * @typedef {{id: string, state: string, cause: string, baseDate: string, current: boolean, members: number | null,
 *   brands: number | null, error: string | null, startedAt: string, finishedAt: string | null}} Run
 */

/** @param {View} view */
export async function statisticsTab(view) {
  /** @type {Column<Run>[]} */
  const columns = [
    ["Run", (run) => run.id],
    ["State", (run) => [stateBadge(run.state), " ", run.current && badge("In use")]],
    ["Counts up to", (run) => [days(run.baseDate), run.error && h("p", { class: "error" }, run.error)], "wraps"],
    ["Cause", (run) => words(run.cause)],
    ["Members", (run) => run.members !== null && count(run.members), "number"],
    ["Brands", (run) => run.brands !== null && count(run.brands), "number"],
    ["Started", (run) => instant(run.startedAt, view.shop)],
    ["Took", took, "number"],
  ];
  const start = () => mutate("statisticsRunStart", "", {}).then(reload);
  return card("Statistics runs", [button("Erase a member", erase), button("Start a run", start)], await records(view, {
    connection: "statisticsRuns", fields: "id state cause baseDate current members brands error startedAt finishedAt",
    columns, none: "None in the last 30 days. One starts after each midnight and each import.",
  }));
}

function erase() {
  changeDialog({
    title: "Erase a member", verb: "Erase", danger: true,
    fields: field("Member ID", h("input", { name: "id", required: true, autocomplete: "off" }),
      "Their ID and statistics go for good. Products' and brands' totals stay."),
    async change(values) {
      const { events } = await mutate("memberErase(memberId: $id)", "$id: ID!", { id: values.get("id") }, "events");
      return events > 0 ? `The member is erased from ${plural(events, "event")}.` : "No stored event bore that ID.";
    },
  });
}
