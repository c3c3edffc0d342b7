import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { duration, instant, words } from "../../lib/format.js";
import { card, empty, facts, padded, table } from "../../ui/blocks.js";
import { notice } from "../../ui/feedback.js";
import { live } from "../../ui/live.js";
import { workButtons } from "../../ui/retry.js";
import { eventFields } from "./outbox.js";
import { stateBadge } from "./records.js";

/** @import {View} from "../../types.js" */
/** @import {OutboxEvent} from "./outbox.js" */
/**
 * @typedef {{number: number, startedAt: string, status: number | null, durationMs: number | null, error: string | null}} Attempt
 * @typedef {OutboxEvent & {messageId: string, payload: unknown, nextAttemptAt: string | null, attemptLog: Attempt[]}} Details
 */

const eventQuery = `query($id: ID!) { outboxEvent(id: $id) {
  ${eventFields} messageId payload nextAttemptAt attemptLog { number startedAt status durationMs error } discard { actor reason at } } }`;

/**
 * One outbox event, with every attempt to deliver it.
 * @param {View} view
 */
export function eventTab({ shop, params, signal }) {
  /** @returns {Promise<Details | null>} */
  const load = async () => (await query(eventQuery, { id: params.get("id") ?? "" }, signal)).outboxEvent;
  return live(signal, load, (event) => !event ? empty("There is no such event.") : [
    card([`Event ${event.id} `, stateBadge(event.state)], workButtons("event", event, shop), padded(
      event.discard
        ? notice("info", `${event.discard.actor} discarded it on ${instant(event.discard.at, shop)}: “${event.discard.reason}”`)
        : event.state === "CANCELLED" && notice("info", "It was cancelled when its webhook was deleted."),
      facts([
        ["Topic", words(event.topic)], ["To", event.webhook?.maskedUrl ?? "A deleted webhook"], ["Message ID", event.messageId],
        ["Written", instant(event.createdAt, shop)], ["Next attempt", event.nextAttemptAt && instant(event.nextAttemptAt, shop)],
      ]))),
    card("Attempts", null, event.attemptLog.length === 0 ? empty("None yet.") : table([
      ["Attempt", (attempt) => attempt.number],
      ["Started", (attempt) => instant(attempt.startedAt, shop)],
      ["Status", (attempt) => attempt.status ?? "No reply"],
      ["Took", (attempt) => attempt.durationMs !== null && duration(attempt.durationMs), "number"],
      ["Error", (attempt) => attempt.error, "wraps"],
    ], event.attemptLog)),
    event.manualRetries.length > 0 && card("Retries by admins", null, table([
      ["When", (retry) => instant(retry.at, shop)], ["Who", (retry) => retry.actor], ["Why", (retry) => retry.reason, "wraps"],
    ], event.manualRetries)),
    card("Body", null, padded(h("pre", { tabindex: 0 }, JSON.stringify(event.payload, null, 2)))),
  ]);
}
