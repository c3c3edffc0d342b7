// What every change has in common, whether it takes a form or one click.

import { isRepeat } from "../lib/clicks.js";
import { h } from "../lib/dom.js";
import { reload } from "../lib/route.js";
import { attempt, toast } from "../ui/feedback.js";

/** @import {Child, Props} from "../lib/dom.js" */
/** @typedef {string | {unchanged: string}} Outcome What the server did. Plain text is a success. */

/** @param {Outcome} outcome */
export function report(outcome) {
  if (typeof outcome === "string") toast(outcome);
  else toast(outcome.unchanged, "info");
}

/**
 * A button for a change that needs no form. It reports the outcome, and draws the page again.
 * @param {Child} label
 * @param {() => Promise<Outcome>} send
 * @param {Props} [props]
 */
export function actionButton(label, send, props = {}) {
  const element = h("button", { type: "button", ...props }, label);
  element.addEventListener("click", (event) => isRepeat(event) || attempt(element, async () => {
    report(await send());
    reload();
  }));
  return element;
}
