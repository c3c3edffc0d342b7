import { h } from "../../lib/dom.js";
import { count, instant } from "../../lib/format.js";
import { card } from "../../ui/blocks.js";
import { records } from "./records.js";

/** @import {View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/** @typedef {{topic: string, partition: number, offset: number, reason: string, payload: string | null, size: number, rejectedAt: string}} Message */

/** How many of a message's bytes the server keeps. */
const kept = 4096;

/** @param {View} view */
export async function kafkaTab(view) {
  /** @type {Column<Message>[]} */
  const columns = [
    ["Set aside", (message) => instant(message.rejectedAt, view.shop)],
    ["Topic", (message) => h("span", { class: "clip", title: message.topic }, message.topic)],
    ["Partition", (message) => message.partition, "number"],
    ["Offset", (message) => message.offset, "number"],
    ["Why", (message) => [h("p", {}, message.reason), contents(message)], "wraps"],
  ];
  return card("Set-aside Kafka messages", "Kept for 30 days. To have one counted, mend it and produce it again.", await records(view, {
    connection: "rejectedMessages", fields: "topic partition offset reason payload size rejectedAt", columns,
    none: "No message has been set aside.",
  }));
}

/** @param {Message} message */
function contents({ payload, size }) {
  if (payload === null) return h("small", {}, "Its text went when its member was erased.");
  if (size === 0) return h("small", {}, "It is empty.");
  return h("details", {}, h("summary", {}, size > kept ? `The first ${count(kept)} of its ${count(size)} bytes` : "Message"), h("pre", {}, payload));
}
