import { h } from "../../lib/dom.js";
import { href } from "../../lib/route.js";
import { heading } from "../../ui/blocks.js";
import { externalLink } from "../../ui/controls.js";
import { auditTab } from "./audit.js";
import { browsersTab } from "./browsers.js";
import { eventTab } from "./event.js";
import { imagesTab } from "./images.js";
import { kafkaTab } from "./kafka.js";
import { outboxTab } from "./outbox.js";
import { retentionTab } from "./retention.js";
import { runsTab } from "./runs.js";
import { statisticsTab } from "./statistics.js";
import { webhooksTab } from "./webhooks.js";

/** @import {Pages} from "../index.js" */

/** @type {[path: string, title: string, draw: Pages[string]][]} */
const tabs = [
  ["/operations", "Runs", runsTab],
  ["/operations/statistics", "Statistics", statisticsTab],
  ["/operations/images", "Images", imagesTab],
  ["/operations/outbox", "Outbox", outboxTab],
  ["/operations/webhooks", "Webhooks", webhooksTab],
  ["/operations/browsers", "Browsers", browsersTab],
  ["/operations/retention", "Retention", retentionTab],
  ["/operations/kafka", "Kafka", kafkaTab],
  ["/operations/audit", "Audit log", auditTab],
];

/**
 * @param {string} current The path of the tab that it stands under.
 * @param {Pages[string]} draw
 * @returns {Pages[string]}
 */
function framed(current, draw) {
  return async (view) => [
    heading("Operations", `Background work, and what was done about it. Times are in ${view.shop.timeZone}.`, externalLink("River UI", "jobs/")),
    h("nav", { class: "tabs", "aria-label": "Operations" }, tabs.map(([path, title]) => h("a", { href: href(path), "aria-current": path === current && "page" }, title))),
    h("div", { class: "stack" }, await draw(view)),
  ];
}

/** @type {Pages} */
export const operationsPages = {
  ...Object.fromEntries(tabs.map(([path, , draw]) => [path, framed(path, draw)])),
  "/operations/event": framed("/operations/outbox", eventTab),
};
