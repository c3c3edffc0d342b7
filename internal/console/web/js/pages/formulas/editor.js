import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { listOf } from "../../lib/list.js";
import { href, reload } from "../../lib/route.js";
import { card, empty, heading, padded } from "../../ui/blocks.js";
import { button, field, form } from "../../ui/controls.js";
import { toast } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";
import { whenControls } from "../../ui/list-controls.js";
import { debounced } from "../../ui/live.js";
import { comparison } from "./comparison.js";
import { formulaInputs } from "./fields.js";
import { asInput, formulaFields } from "./formula.js";

/** @import {Formula, View} from "../../types.js" */

/**
 * Edits that are not saved, by shop and formula. They outlast a look at another date or page.
 * @type {Map<string, Formula>}
 */
const drafts = new Map();

/**
 * Edits the formula that the address names, or a new one that starts as a copy of the default.
 * @param {View} view
 */
export async function editorPage(view) {
  const name = view.params.get("name");
  /** @type {{formulas: Formula[]}} */
  const { formulas } = await query(`{ formulas { ${formulaFields} } }`, {}, view.signal);
  const current = formulas.find((f) => (name ? f.name === name : f.isDefault));
  if (!current) throw new Error("There is no such formula.");
  const draftKey = JSON.stringify([view.shop.slug, name]);
  const draft = drafts.get(draftKey) ?? { ...structuredClone(current), name: name ?? "" };
  const list = listOf(view);

  const preview = h("div", { class: "preview" });
  const inputs = formulaInputs(draft, changed);
  const refresh = debounced(preview, async (signal) =>
    inputs.querySelector(":invalid") ? empty("Mend the marked fields to see the draft's list.") : comparison(draft, current.name, list, signal));
  function changed() {
    drafts.set(draftKey, draft);
    refresh();
  }

  async function save() {
    if (!name && formulas.some((f) => f.name === draft.name.trim())) throw new Error("A formula has this name already.");
    await mutate("formulaUpsert(input: $input)", "$input: FormulaInput!", { input: asInput(draft) });
    drafts.delete(draftKey);
    toast(`${draft.name} is saved. Its lists are being published.`);
    location.hash = href("/formulas");
  }
  function reset() {
    drafts.delete(draftKey);
    reload();
  }
  const nameInput = h("input", { name: "formula", value: draft.name, required: true, maxlength: 200, autocomplete: "off" });
  nameInput.addEventListener("input", () => {
    draft.name = nameInput.value;
    drafts.set(draftKey, draft);
  });

  refresh();
  return [
    h("a", { class: "back", href: href("/formulas") }, icon("left"), "Formulas"),
    heading(name ?? "New formula", "The draft's list follows your edits. Shoppers see nothing until you save."),
    h("div", { class: "editor" },
      card("Draft", null, padded(form([!name && field("Name", nameInput), inputs],
        [button("Reset", reset), h("button", { class: "primary" }, "Save formula")], save))),
      h("div", { class: "stack" }, h("div", { class: "toolbar" }, whenControls(list, view.shop)), preview)),
  ];
}
