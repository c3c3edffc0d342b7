import { logScale, rankChart, topTenScale } from "../../charts/ranks.js";
import { h } from "../../lib/dom.js";
import { card, empty } from "../../ui/blocks.js";
import { movement, productCell, productLink } from "../../ui/product.js";

/** @import {Leader, Mover} from "./data.js" */

/**
 * @param {Leader[]} leaders
 * @param {boolean} segment Whether they lead a category, a brand or a market. Rank history is always the whole shop's.
 */
export function topTenCard(leaders, segment) {
  const series = leaders.map(({ name, rankHistory }) => ({ name, points: rankHistory }));
  const figure = h("div", { class: "top-ten padded" },
    rankChart("The ranks of the top ten over time", series, segment ? logScale : topTenScale),
    h("ol", { class: "legend" }, leaders.map((product, n) =>
      h("li", { "data-series": n }, h("span", { class: `swatch color-${n}` }), productLink(product)))));

  /** @param {EventTarget | null} target */
  function highlight(target) {
    const chosen = target instanceof Element && target.closest("[data-series]")?.getAttribute("data-series");
    for (const part of figure.querySelectorAll("[data-series]")) {
      part.classList.toggle("dimmed", Boolean(chosen) && part.getAttribute("data-series") !== chosen);
      part.classList.toggle("lifted", part.getAttribute("data-series") === chosen);
    }
  }
  for (const type of ["pointerover", "focusin"]) figure.addEventListener(type, (event) => highlight(event.target));
  for (const type of ["pointerleave", "focusout"]) figure.addEventListener(type, () => highlight(null));
  return card("Top ten over time", segment && "Ranks in the whole shop", figure);
}

/** @param {Mover[]} movers */
export function moversCard(movers) {
  return card("Movers", "Largest gains", movers.length === 0
    ? empty("Nothing climbed since the list before.")
    : h("ol", { class: "movers" }, movers.map(({ rank, previousRank, product }) =>
      h("li", {}, productCell(product), h("small", {}, `#${rank}`), movement(rank, previousRank)))));
}
