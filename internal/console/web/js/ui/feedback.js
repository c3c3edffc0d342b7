import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

/** @import {Child} from "../lib/dom.js" */

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {"info" | "warn" | "bad"} tone
 * @param {Child[]} content
 */
export function notice(tone, ...content) {
  return h("p", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...content);
}

/** @param {unknown} error */
export function failure(error) {
  return notice("bad", messageOf(error));
}

/**
 * Says what became of an action. News of a failure stays until it is dismissed.
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const dismiss = h("button", { class: "plain", "aria-label": "Dismiss", onclick: () => element.remove() }, icon("close"));
  /** @type {HTMLElement} */
  const element = h("div", { class: `toast ${tone}` }, h("span", {}, text), dismiss);
  document.getElementById("toasts")?.append(element);
  if (tone === "good") setTimeout(() => element.remove(), 6000);
}

/**
 * Runs a control's action, one at a time, and shows why it failed.
 * @param {Element} control
 * @param {() => unknown} action
 * @param {(error: unknown) => void} [show]
 */
export async function attempt(control, action, show = (error) => toast(messageOf(error), "bad")) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    show(error);
  } finally {
    control.ariaBusy = null;
  }
}
