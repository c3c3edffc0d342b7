import { h } from "../lib/dom.js";
import { attempt } from "./feedback.js";
import { icon } from "./icons.js";

/** @import {Child, Props} from "../lib/dom.js" */
/** @import {Icon} from "./icons.js" */
/** @typedef {[value: string, label: string][]} Options */

/**
 * @param {Child} label
 * @param {() => unknown} action If it fails, its message is shown.
 * @param {Props} [props]
 */
export function button(label, action, props = {}) {
  const element = h("button", { type: "button", ...props }, label);
  element.addEventListener("click", () => attempt(element, action));
  return element;
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props = {}) {
  return button(icon(name), action, { class: "square", "aria-label": label, title: label, ...props });
}

/**
 * A link that looks like a button, and is inert with no address.
 * @param {Child} label
 * @param {string | false | null} address
 * @param {Props} [props]
 */
export function linkButton(label, address, props = {}) {
  return h("a", { class: "button", href: address, "aria-disabled": !address && "true", ...props }, label);
}

/**
 * A link that opens another tab.
 * @param {string} label
 * @param {string} address
 * @param {Props} [props]
 */
export function externalLink(label, address, props = {}) {
  return linkButton([label, icon("external")], address, { target: "_blank", rel: "noopener noreferrer", ...props });
}

/**
 * @param {string} label
 * @param {Options} options
 * @param {string | null} chosen
 * @param {(value: string) => void} onChange
 */
export function select(label, options, chosen, onChange) {
  const element = h("select", { "aria-label": label }, options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {Options} options
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function segmented(label, options, chosen, onChange) {
  return h("div", { class: "segmented", role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => onChange(value), { "aria-pressed": String(value === chosen) })));
}

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * @param {string} label
 * @param {Props} props
 */
export function checkbox(label, props) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", ...props }), label);
}
