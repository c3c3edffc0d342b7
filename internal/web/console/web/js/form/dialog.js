import { reload } from "../lib/route.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { changeForm } from "./form.js";

/** @import {Change} from "./form.js" */

/**
 * Opens a form in a dialog, once its values are loaded. Return the promise from a button's action, so that the button
 * is busy until then and shows a failure to load.
 * @template [T=undefined]
 * @param {Change<T> & {title: string}} change
 */
export async function changeDialog({ title, onDone = reload, ...change }) {
  let close = () => {};
  const form = await changeForm({
    ...change,
    buttons: button("Cancel", () => close()),
    onStale: reload,
    onDone() {
      close();
      onDone();
    },
  });
  openDialog(title, (closeDialog) => {
    close = closeDialog;
    return form;
  });
}
