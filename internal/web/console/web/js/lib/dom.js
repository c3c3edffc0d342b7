// The one way in which the console makes nodes. A string only ever becomes text or an attribute's value.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child Arrays are flattened; false, null and undefined are left out.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props
 *   Attributes, and listeners under names such as onclick.
 */

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(2).flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return child instanceof Node ? child : new Text(String(child));
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return build(document.createElement(tag), props, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * What stays the same about a control when it is drawn again.
 * @param {Element} control
 */
function identity(control) {
  const name = control.getAttribute("name") ?? control.getAttribute("aria-label") ?? control.textContent;
  // A product's link is in several lists, and may join or leave any of them.
  return [control.closest("table, ul, ol")?.className, control.tagName, name].join();
}

/**
 * Replaces an element's children. If one had the keyboard's focus, its successor gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const alike = () => [...parent.querySelectorAll("a, button, input, select, summary")].filter((c) => focused && identity(c) === identity(focused));
  const position = alike().findIndex((control) => control === focused);
  parent.replaceChildren(...nodes(children));
  const successor = alike()[position];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
