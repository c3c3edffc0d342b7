import { partsBar } from "../../charts/bar.js";
import { mutate } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { card, padded } from "../../ui/blocks.js";
import { button, field } from "../../ui/controls.js";
import { changeDialog } from "../../ui/dialog.js";

/** @import {Formula} from "../../types.js" */
/** @typedef {{formula: {name: string}, percent: number}} Arm */

/**
 * @param {Formula[]} formulas
 * @param {Arm[]} arms
 */
export function experimentCard(formulas, arms) {
  const rest = 100 - arms.reduce((sum, arm) => sum + arm.percent, 0);
  const shares = [...arms, { formula: { name: `${formulas.find((f) => f.isDefault)?.name} (the default)` }, percent: rest }];
  return card("Experiment", button(arms.length > 0 ? "Change the split" : "Start an experiment", () => editSplit(formulas, arms)), padded(
    h("p", { class: "muted" }, arms.length > 0
      ? "Members are split by their memberId, and each keeps seeing the same formula."
      : "None is running. Give a share of your members another formula, to learn which sells more."),
    partsBar(shares.filter((s) => s.percent > 0).map(({ formula, percent }) => ({ name: formula.name, value: percent, text: `${percent}%` })))));
}

/**
 * @param {Formula[]} formulas
 * @param {Arm[]} arms
 */
function editSplit(formulas, arms) {
  // Arms take members in order, so those that exist keep their places.
  const names = [...new Set([...arms.map((arm) => arm.formula.name), ...formulas.map((f) => f.name)])];
  const share = (/** @type {string} */ name) => arms.find((arm) => arm.formula.name === name)?.percent ?? 0;
  changeDialog({
    title: "Split members between formulas", verb: "Save the split",
    fields: [
      h("p", { class: "muted" }, "The rest get the default formula. All zeros end the experiment."),
      h("div", { class: "fields" }, names.map((name) =>
        field(`${name} (%)`, h("input", { type: "number", name: `share:${name}`, min: 0, max: 100, required: true, value: share(name) })))),
    ],
    async change(values) {
      const split = names.map((formula) => ({ formula, percent: Number(values.get(`share:${formula}`)) })).filter((arm) => arm.percent > 0);
      await mutate("experimentSet(arms: $split)", "$split: [ExperimentArmInput!]!", { split });
      return split.length > 0 ? "The split is saved." : "The experiment has ended.";
    },
  });
}
