// The pieces that pages are laid out with.

import { h } from "../lib/dom.js";
import { button } from "./controls.js";
import { toast } from "./feedback.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {Child} subtitle
 * @param {Child[]} actions
 */
export function heading(title, subtitle, ...actions) {
  return h("header", { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, subtitle)),
    h("div", { class: "actions" }, ...actions));
}

/**
 * @param {Child} title
 * @param {Child} aside Stands opposite the title.
 * @param {Child[]} content
 */
export function card(title, aside, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), h("div", { class: "actions muted" }, aside)), ...content);
}

/** @param {Child[]} content */
export function padded(...content) {
  return h("div", { class: "padded stack" }, ...content);
}

/** @param {Child[]} content */
export function empty(...content) {
  return h("p", { class: "empty" }, ...content);
}

/**
 * @param {Child} text
 * @param {"good" | "info" | "warn" | "bad" | ""} [tone]
 */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * Names with their values. A null value is left out.
 * @param {[string, Child][]} pairs
 */
export function facts(pairs) {
  return h("dl", { class: "facts" }, pairs.map(([name, value]) => value !== null && h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}

/**
 * Text for a terminal or an editor, with a button that copies it.
 * @param {string} text
 */
export function copyable(text) {
  const pre = h("pre", { tabindex: 0 }, text);
  return h("div", { class: "copyable" }, pre, button("Copy", async () => {
    if (!navigator.clipboard) {
      getSelection()?.selectAllChildren(pre);
      throw new Error("Browsers let a page copy only over HTTPS. The text is selected, for you to copy.");
    }
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  }));
}

/**
 * @template Row
 * @typedef {[title: string, cell: (row: Row) => Child, classes?: string]} Column
 */

/**
 * @template Row
 * @param {(Column<Row> | false)[]} columns
 * @param {Row[]} rows
 * @param {string} [classes] With "records", a narrow screen shows each row as a block.
 */
export function table(columns, rows, classes = "records") {
  const shown = columns.filter((column) => column !== false);
  return h("div", { class: "scroller" }, h("table", { class: classes },
    h("thead", {}, h("tr", {}, shown.map(([title, , kind]) => h(title ? "th" : "td", { class: kind }, title)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, shown.map(([title, cell, kind]) => h("td", { class: kind, "data-title": title }, cell(row))))))));
}
