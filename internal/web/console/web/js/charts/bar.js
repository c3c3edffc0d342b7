import { h, svg } from "../lib/dom.js";

/**
 * One bar of parts, with a legend. Each part's width is its share of all their sizes; one that
 * takes away is drawn faint.
 * @param {{name: string, value: number, text: string}[]} parts
 */
export function partsBar(parts) {
  const whole = parts.reduce((sum, part) => sum + Math.abs(part.value), 0) || 1;
  const classes = parts.map(({ value }, n) => `color-${n % 10} ${value < 0 ? "negative" : ""}`);
  let start = 0;
  const rects = parts.map(({ name, value, text }, n) => {
    const [x, width] = [start, (100 * Math.abs(value)) / whole];
    start += width;
    return svg("rect", { class: classes[n], x: `${x}%`, width: `${width}%`, height: "100%" }, svg("title", {}, `${name}: ${text}`));
  });
  return h("div", { class: "stack" },
    svg("svg", { class: "bar", "aria-hidden": "true" }, rects),
    h("ul", { class: "parts" }, parts.map(({ name, text }, n) =>
      h("li", {}, h("span", { class: `swatch ${classes[n]}` }), h("span", { class: "clip" }, name), h("strong", {}, text)))));
}
