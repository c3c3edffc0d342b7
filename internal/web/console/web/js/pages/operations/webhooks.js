import { changeDialog } from "../../form/dialog.js";
import { differences } from "../../form/differences.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { plural, words } from "../../lib/format.js";
import { badge, card, copyable, empty, table } from "../../ui/blocks.js";
import { button, checkbox, field } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { reasonField, reasons } from "../../ui/retry.js";

/** @import {View} from "../../types.js" */
/** @typedef {{id: string, maskedUrl: string, topics: string[]}} Webhook */

export const topics = ["RANKINGS_PUBLISHED", "RANKING_RUN_FAILED", "PREVIEW_COMPLETED", "PREVIEW_FAILED"];

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Webhook[]>}
 */
async function loadWebhooks(signal) {
  return (await query("{ webhooks { id maskedUrl topics } }", {}, signal)).webhooks;
}

/** @param {View} view */
export async function webhooksTab({ signal }) {
  const webhooks = await loadWebhooks(signal);
  const small = { class: "small" };
  return card("Webhooks", button([icon("plus"), "Add a webhook"], add), webhooks.length === 0
    ? empty("A webhook tells your systems when lists change or work fails.")
    : table([
      ["Address", (hook) => [h("p", { class: "address" }, hook.maskedUrl), h("div", { class: "toolbar" }, hook.topics.map((topic) => badge(words(topic))))], "wraps"],
      ["", (hook) => h("div", { class: "actions" },
        button("Retry failed", () => retryAll(hook), small), button("New secret", () => rotate(hook), small),
        button("Edit", () => edit(hook), small), button("Delete", () => remove(hook), small))],
    ], webhooks));
}

/**
 * The parts of a form that read a webhook afresh.
 * @param {Webhook} hook
 */
function about({ id }) {
  return {
    load: async () => (await loadWebhooks()).find((hook) => hook.id === id),
    obstacle: (/** @type {Webhook | undefined} */ hook) => !hook && "This webhook has been deleted.",
  };
}

/** @param {Webhook} [hook] None for a new one. */
function webhookFields(hook) {
  return [
    field("Address", h("input", { type: "url", name: "url", required: true, value: hook?.maskedUrl, placeholder: "https://", autocomplete: "off" }),
      hook?.maskedUrl.includes("•") ? "Leave the dots to keep the password." : undefined),
    h("fieldset", { name: "topics" }, h("legend", {}, "Topics"),
      topics.map((topic) => checkbox(words(topic), { name: "topics", value: topic, checked: hook?.topics.includes(topic) ?? true }))),
  ];
}

function add() {
  return changeDialog({
    title: "Add a webhook", verb: "Save",
    fields: () => webhookFields(),
    async send({ values }) {
      showSecret(await mutate("webhookCreate(url: $url, topics: $topics)", "$url: String!, $topics: [Topic!]!", values, "secret"));
      return "The webhook is saved.";
    },
  });
}

/** @param {Webhook} hook */
function edit(hook) {
  return changeDialog({
    title: "Edit the webhook", verb: "Save", ...about(hook),
    fields: webhookFields,
    // Only what the reader changed is sent, so only that can undo another's change.
    meanwhile(before, now, changed) {
      const described = (/** @type {Webhook} */ read) => ({
        ...("url" in changed && { "The address": read.maskedUrl }), ...("topics" in changed && { "The topics": read.topics.map(words).join(", ") }),
      });
      return before && now ? differences(described(before), described(now)) : [];
    },
    async send({ changed }) {
      if (Object.keys(changed).length === 0) return { unchanged: "The webhook is as it was." };
      await mutate("webhookUpdate(id: $id, url: $url, topics: $topics)", "$id: ID!, $url: String, $topics: [Topic!]", { ...changed, id: hook.id });
      return "The webhook is saved.";
    },
  });
}

/** @param {{secret: string}} payload */
function showSecret({ secret }) {
  openDialog("The webhook's secret", () => [h("p", {}, "Your receiver checks signatures with it. It is shown only this once."), copyable(secret)]);
}

/** @param {Webhook} hook */
function rotate(hook) {
  return changeDialog({
    title: "Give it a new secret?", verb: "Make a new secret", deliberate: true, ...about(hook),
    fields: () => field("Hours of overlap", h("input", { type: "number", name: "overlapHours", min: 0, max: 168, required: true, value: 24 }),
      "For so long, messages are signed with the old secret too."),
    async send({ values }) {
      showSecret(await mutate("webhookSecretRotate(id: $id, overlapHours: $overlapHours)", "$id: ID!, $overlapHours: Int!", { ...values, id: hook.id }, "secret"));
      return "The webhook has a new secret.";
    },
  });
}

/** @param {Webhook} hook */
function retryAll({ id }) {
  const why = reasons();
  const none = "None of its events awaits review, so there is nothing to retry.";
  return changeDialog({
    title: "Retry all its events that await review", verb: "Retry",
    load: () => query("query($id: ID!) { outboxEvents(webhookId: $id, state: REVIEW_REQUIRED, first: 1) { nodes { id } } }", { id }),
    obstacle: ({ outboxEvents }) => outboxEvents.nodes.length === 0 && none,
    fields: reasonField,
    async send({ values }) {
      const { retried } = await mutate("webhookEventsRetry(id: $id, reason: $reason, idempotencyKey: $idempotencyKey)",
        "$id: ID!, $reason: String!, $idempotencyKey: String!", { id, ...why(values.reason) }, "retried");
      return retried > 0 ? `Retrying ${plural(retried, "event")}.` : { unchanged: none };
    },
  });
}

/** @param {Webhook} hook */
function remove(hook) {
  return changeDialog({
    title: "Delete this webhook?", verb: "Delete", danger: true, ...about(hook),
    fields: (read) => [h("p", { class: "address" }, read?.maskedUrl), h("p", {}, "Messages to it that are not yet delivered are cancelled.")],
    send: () => mutate("webhookDelete(id: $id)", "$id: ID!", { id: hook.id }).then(() => "The webhook is deleted."),
  });
}
