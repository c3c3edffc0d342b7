import { changeDialog } from "../../form/dialog.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, days, instant, plural } from "../../lib/format.js";
import { badge, card, heading, table } from "../../ui/blocks.js";
import { button } from "../../ui/controls.js";
import { live } from "../../ui/live.js";
import { records } from "../operations/records.js";
import { briefFields, fileNames, jobBadge, jobHref, titleOf } from "./data.js";
import { dropForm } from "./drop.js";
import { jobPage } from "./job.js";

/** @import {View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/** @import {Pages} from "../index.js" */
/** @import {Brief} from "./data.js" */
/**
 * @typedef {{id: string, startedAt: string, source: string, firstFile: string, files: number, events: number, products: number,
 *   firstDay: string | null, lastDay: string | null, undoneAt: string | null, busy: boolean, jobId: string | null}} Import
 */

/** @type {Pages} */
export const importPages = { "/imports": importsPage, "/imports/job": jobPage };

/** @param {View} view */
async function importsPage(view) {
  return [
    heading("Imports", "Bring orders, events and products from files. A row that has come before counts once."),
    ...await Promise.all([dropForm(view.signal), unfinished(view), history(view)]),
  ];
}

/** @param {View} view */
function unfinished({ shop, signal }) {
  /** @type {Column<Brief>[]} */
  const columns = [
    ["What", (job) => h("a", { class: "name", href: jobHref(job.id) }, titleOf(job)), "wraps"],
    ["State", jobBadge],
    ["Since", (job) => instant(job.createdAt, shop)],
  ];
  /** @returns {Promise<Brief[]>} */
  const load = async () => (await query(`{ importJobs(open: true) { nodes { ${briefFields} } } }`, {}, signal)).importJobs.nodes;
  return live(signal, load, (jobs) => jobs.length > 0 && card("Unfinished", null, table(columns, jobs)));
}

/** @param {View} view */
async function history(view) {
  /** @type {Column<Import>[]} */
  const columns = [
    ["Import", (i) => i.id],
    ["Files", (i) => [
      i.jobId ? h("a", { class: "name", href: jobHref(i.jobId) }, fileNames(i.firstFile, i.files)) : fileNames(i.firstFile, i.files),
      i.source && h("small", {}, ` from ${i.source}`),
    ], "wraps"],
    ["Dates", (i) => i.firstDay && days(i.firstDay, i.lastDay ?? undefined)],
    ["Events", (i) => count(i.events), "number"],
    ["Products", (i) => !i.undoneAt && count(i.products), "number"],
    ["Started", (i) => instant(i.startedAt, view.shop)],
    ["", (i) => {
      if (i.undoneAt) return badge("Undone");
      return i.busy ? badge("Under way", "info") : button("Undo", () => undo(i), { class: "small", "aria-label": `Undo import ${i.id}` });
    }],
  ];
  return card("Past imports", null, await records(view, {
    connection: "imports", fields: "id startedAt source firstFile files events products firstDay lastDay undoneAt busy jobId",
    columns, none: "Nothing has been imported yet.",
  }));
}

/** @param {Import} past */
function undo({ id, firstFile, files, events, products }) {
  let jobId = "";
  return changeDialog({
    title: `Undo import ${id}`, verb: "Undo", danger: true,
    fields: () => h("p", { class: "address" },
      `This removes the ${plural(events, "event")} of ${fileNames(firstFile, files)}, and restores the details of ${plural(products, "product")} `,
      "where nobody has changed them since. Shoppers' lists change too. To have it back, you will need the files."),
    async send() {
      jobId = (await mutate("importUndo(id: $id)", "$id: ID!", { id }, "job { id }")).job.id;
      return `The undo of import ${id} has started.`;
    },
    onDone: () => (location.hash = jobHref(jobId)),
  });
}
