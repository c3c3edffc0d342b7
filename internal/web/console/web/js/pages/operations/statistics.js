import { actionButton } from "../../form/action.js";
import { changeDialog } from "../../form/dialog.js";
import { refusal } from "../../form/errors.js";
import { mutate } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, days, instant, plural, words } from "../../lib/format.js";
import { badge, card } from "../../ui/blocks.js";
import { button, field } from "../../ui/controls.js";
import { jobsLink, records, stateBadge, took } from "./records.js";

/** @import {View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/**
 * @typedef {{id: string, state: string, jobTag: string, cause: string, baseDate: string, current: boolean, members: number | null,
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
    ["", jobsLink],
  ];
  return card("Statistics runs", [button("Erase a member", erase), actionButton("Start a run", start)], await records(view, {
    connection: "statisticsRuns", fields: "id state jobTag cause baseDate current members brands error startedAt finishedAt",
    columns, none: "None in the last 30 days. One starts after each midnight and each import.",
  }));
}

async function start() {
  const { run } = await mutate("statisticsRunStart", "", {}, "run { id baseDate }");
  return `Run ${run.id} will count up to ${days(run.baseDate)}.`;
}

function erase() {
  return changeDialog({
    title: "Erase a member", verb: "Erase", danger: true,
    fields: () => field("Member ID", h("input", { name: "memberId", required: true, autocomplete: "off" }),
      "Their ID and statistics go for good. Products' and brands' totals stay."),
    async send({ values }) {
      const { events, rejectedMessages } = await mutate("memberErase(memberId: $memberId)", "$memberId: ID!", values, "events rejectedMessages");
      const erased = [events > 0 && plural(events, "event"), rejectedMessages > 0 && plural(rejectedMessages, "set-aside message")].filter(Boolean);
      if (erased.length === 0) throw refusal("memberId", "No event or message has this ID, so none was changed. IDs are case-sensitive.");
      return `The member is erased from ${erased.join(" and ")}.`;
    },
  });
}
