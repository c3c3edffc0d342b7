import { query } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { debounced } from "./live.js";

/** @import {Label, PageInfo} from "../types.js" */

/**
 * @param {"products" | "brands" | "categories"} connection
 * @param {string} search
 * @param {AbortSignal} signal
 * @returns {Promise<{nodes: (Label & {hidden?: boolean, path?: Label[]})[], pageInfo: PageInfo}>}
 */
async function find(connection, search, signal) {
  const matches = (/** @type {string} */ fields) => `found: ${connection}(search: $search, first: 50) { nodes { ${fields} } pageInfo { hasNextPage } }`;
  const labelFields = connection === "categories" ? "id name path { name }" : "id name";
  if (connection !== "products") return (await query(`query($search: String) { ${matches(labelFields)} }`, { search }, signal)).found;
  // A short ID is part of many others, so the product that has exactly this one comes first.
  const { found, exact } = await query(
    `query($search: String, $id: ID!) { ${matches("id name hidden")} exact: product(id: $id) { id name hidden } }`, { search, id: search }, signal);
  return exact ? { ...found, nodes: [exact, ...found.nodes.filter((/** @type {Label} */ node) => node.id !== exact.id)] } : found;
}

/**
 * Names a category with its ancestors, since two may share a name.
 * @param {{name: string, path?: {name: string}[]}} label
 */
export function pathOf({ name, path }) {
  return path?.map((level) => level.name).join(" › ") ?? name;
}

/**
 * Lets the reader search for one of a shop's many things, and walk the matches with the arrow keys.
 * @param {string} title
 * @param {"products" | "brands" | "categories"} connection
 * @param {(picked: Label) => void} onPick
 */
export function pick(title, connection, onPick) {
  openDialog(title, (close) => {
    const input = h("input", { type: "search", placeholder: "Any part of a name or ID", "aria-label": "Search", maxlength: 200 });
    const results = h("div", { class: "matches" });
    const search = debounced(results, async (signal) => {
      const found = await find(connection, input.value.trim(), signal);
      return [
        found.nodes.map((node) => button([h("span", { class: "clip" }, pathOf(node)), h("small", { class: "clip" }, node.hidden && "Hidden · ", node.id)], () => {
          close();
          onPick(node);
        })),
        found.nodes.length === 0 && h("small", {}, "Nothing matches."),
        found.pageInfo.hasNextPage && h("small", {}, "There are more. Type to narrow them down."),
      ];
    });
    input.addEventListener("input", search);
    search();

    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      /** @type {HTMLElement[]} */
      const stops = [input, ...results.querySelectorAll("button")];
      const at = stops.findIndex((stop) => stop === event.target);
      if (event.key === "ArrowDown") stops[at + 1]?.focus();
      else if (event.key === "ArrowUp") stops[at - 1]?.focus();
      else if (event.key === "Enter" && at === 0 && !results.ariaBusy) stops[1]?.click();
      else return;
      event.preventDefault();
    }
    return h("div", { class: "stack", onkeydown }, input, results);
  });
}
