import { h } from "../lib/dom.js";
import { reload } from "../lib/route.js";
import { button, form, iconButton } from "./controls.js";
import { toast } from "./feedback.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * Opens a modal dialog. The browser keeps the focus in it, and gives it back on closing.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  // The close button comes last, so that the first field takes the focus.
  dialog.append(h("div", { class: "stack" }, h("h2", {}, title), content(close)), iconButton("close", "Close", close, { class: "plain" }));
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Asks for a form, makes its change, and draws the page again.
 * @param {object} o
 * @param {string} o.title
 * @param {Child} o.fields
 * @param {string} o.verb The label of its button.
 * @param {boolean} [o.danger]
 * @param {(values: FormData) => Promise<string>} o.change Returns the news of its success.
 */
export function changeDialog({ title, fields, verb, danger, change }) {
  openDialog(title, (close) =>
    form(fields, [button("Cancel", close), h("button", { class: danger ? "danger" : "primary" }, verb)], async (values) => {
      toast(await change(values));
      close();
      reload();
    }));
}
