// What the tabs share: a connection, newest first, that keeps itself up to date.

import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { duration, words } from "../../lib/format.js";
import { choose, hrefWith } from "../../lib/route.js";
import { badge, empty, table } from "../../ui/blocks.js";
import { externalLink, linkButton, select } from "../../ui/controls.js";
import { live } from "../../ui/live.js";

/** @import {PageInfo, View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/** @import {Options} from "../../ui/controls.js" */

/**
 * @template Row
 * @param {View} view
 * @param {object} o
 * @param {string} o.connection The query's field.
 * @param {Record<string, [type: string, value: string | null]>} [o.filters] Its arguments, by name.
 * @param {string} o.fields Those of a node.
 * @param {Column<Row>[]} o.columns
 * @param {string} o.none What to say if there are no rows.
 */
export function records({ params, signal }, { connection, filters = {}, fields, columns, none }) {
  const all = Object.entries({ ...filters, after: ["String", params.get("after")] });
  const text = `query(${all.map(([name, [type]]) => `$${name}: ${type}`).join(", ")}) {
    found: ${connection}(${all.map(([name]) => `${name}: $${name}`).join(", ")}) { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;
  const variables = Object.fromEntries(all.map(([name, [, value]]) => [name, value]));

  /** @returns {Promise<{nodes: Row[], pageInfo: PageInfo}>} */
  const load = async () => (await query(text, variables, signal)).found;
  return live(signal, load, ({ nodes, pageInfo }) => h("div", {},
    nodes.length > 0 ? table(columns, nodes) : empty(none),
    (pageInfo.hasNextPage || params.has("after")) && h("footer", {}, h("span"), h("nav", { class: "actions", "aria-label": "Pages" },
      linkButton("Newest", params.has("after") && hrefWith({ after: null })),
      linkButton("Older", pageInfo.hasNextPage && hrefWith({ after: pageInfo.endCursor }))))));
}

/**
 * Filters by one of an enum's values, kept in the address.
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {string[]} values
 */
export function enumFilter(params, name, values) {
  /** @type {Options} */
  const options = values.map((value) => [value, words(value)]);
  return select(words(name.toUpperCase()), [["", `Any ${name}`], ...options], params.get(name), (value) => choose({ [name]: value }));
}

/** @type {Record<string, "good" | "info" | "warn" | "bad">} */
const tones = { COMPLETED: "good", RUNNING: "info", PENDING: "info", PROCESSING: "info", RETRY_WAIT: "warn", FAILED: "bad", REVIEW_REQUIRED: "bad" };

/** @param {{startedAt: string, finishedAt: string | null}} run */
export function took({ startedAt, finishedAt }) {
  return finishedAt && duration(Date.parse(finishedAt) - Date.parse(startedAt));
}

/** @param {string} state */
export function stateBadge(state) {
  return badge(words(state), tones[state]);
}

/** River UI lists the jobs of one state at a time. These are the ones to look at, by the state of their run. */
const jobStates = new Map([["RUNNING", "running"], ["COMPLETED", "completed"], ["FAILED", "discarded"]]);

/** @param {{id: string, state: string, jobTag: string}} run */
export function jobsLink({ id, state, jobTag }) {
  const search = new URLSearchParams({ tags: jobTag, state: jobStates.get(state) ?? "running" });
  return externalLink("Jobs", `jobs/jobs?${search}`, { class: "button small", "aria-label": `Jobs of run ${id} in River UI` });
}
