import { changeDialog } from "../../form/dialog.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { badge, card, padded } from "../../ui/blocks.js";
import { button } from "../../ui/controls.js";

/** @import {View} from "../../types.js" */

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>}
 */
async function isTracking(signal) {
  return (await query("{ shop { tracking } }", {}, signal)).shop.tracking;
}

/** @param {View} view */
export async function browsersTab({ signal }) {
  const on = await isTracking(signal);
  return card(["Events from browsers ", badge(on ? "On" : "Off", on ? "good" : "")], button(on ? "Turn off" : "Turn on", () => turn(!on)), padded(
    h("p", {}, "With this on, the shop's pages can report views and carts with a storefront key. Orders never come this way."),
    h("p", { class: "muted" }, "A visitor counts once for a product in a day, and one address for at most 20 visitors. Crawlers that say so do not count. ",
      "Visitors and addresses are kept only as digests, until the day ends.")));
}

/** @param {boolean} enabled */
function turn(enabled) {
  const state = enabled ? "on" : "off";
  return changeDialog({
    title: `Turn tracking ${state}?`, verb: `Turn ${state}`, deliberate: true,
    load: () => isTracking(),
    obstacle: (now) => now === enabled && `Tracking is ${state} already.`,
    fields: () => h("p", {}, enabled
      ? "Anyone can read a storefront key from a page. With many addresses, they could then lift a product in a formula that weighs views or carts."
      : "Pages can no longer report views and carts. What has counted stays."),
    async send() {
      await mutate("trackingSet(enabled: $enabled)", "$enabled: Boolean!", { enabled });
      return `Tracking is ${state}.`;
    },
  });
}
