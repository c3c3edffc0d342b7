import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { plural, words } from "../../lib/format.js";
import { badge, card, copyable, empty, table } from "../../ui/blocks.js";
import { button, checkbox, field } from "../../ui/controls.js";
import { changeDialog, openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { askReason } from "../../ui/reason.js";

/** @import {View} from "../../types.js" */
/** @typedef {{id: string, url: string, topics: string[]}} Webhook */

export const topics = ["RANKINGS_PUBLISHED", "RANKING_RUN_FAILED", "PREVIEW_COMPLETED", "PREVIEW_FAILED"];

/** @param {View} view */
export async function webhooksTab({ signal }) {
  /** @type {{webhooks: Webhook[]}} */
  const { webhooks } = await query("{ webhooks { id url topics } }", {}, signal);
  const small = { class: "small" };
  return card("Webhooks", button([icon("plus"), "Add a webhook"], () => edit()), webhooks.length === 0
    ? empty("A webhook tells your systems when lists change or work fails.")
    : table([
      ["Address", (hook) => [hook.url, h("div", { class: "toolbar" }, hook.topics.map((topic) => badge(words(topic))))], "wraps"],
      ["", (hook) => h("div", { class: "actions" },
        button("Retry failed", () => retryAll(hook), small), button("New secret", () => rotate(hook), small),
        button("Edit", () => edit(hook), small), button("Delete", () => remove(hook), small))],
    ], webhooks));
}

/** @param {Webhook} [hook] None for a new one. */
function edit(hook) {
  changeDialog({
    title: hook ? "Edit the webhook" : "Add a webhook", verb: "Save",
    fields: [
      field("Address", h("input", { type: "url", name: "url", required: true, value: hook?.url, placeholder: "https://" })),
      h("fieldset", {}, h("legend", {}, "Topics"),
        topics.map((topic) => checkbox(words(topic), { name: "topics", value: topic, checked: hook?.topics.includes(topic) ?? true }))),
    ],
    async change(values) {
      const declared = "$url: String!, $topics: [Topic!]!";
      const variables = { url: values.get("url"), topics: values.getAll("topics") };
      if (hook) await mutate("webhookUpdate(id: $id, url: $url, topics: $topics)", `$id: ID!, ${declared}`, { ...variables, id: hook.id });
      else showSecret(await mutate("webhookCreate(url: $url, topics: $topics)", declared, variables, "secret"));
      return "The webhook is saved.";
    },
  });
}

/** @param {{secret: string}} payload */
function showSecret({ secret }) {
  openDialog("The webhook's secret", () => [h("p", {}, "Your receiver checks signatures with it. It is shown only this once."), copyable(secret)]);
}

/** @param {Webhook} hook */
function rotate({ id }) {
  changeDialog({
    title: "Give it a new secret?", verb: "Make a new secret",
    fields: field("Hours of overlap", h("input", { type: "number", name: "hours", min: 0, max: 168, required: true, value: 24 }),
      "For so long, messages are signed with the old secret too."),
    async change(values) {
      showSecret(await mutate("webhookSecretRotate(id: $id, overlapHours: $hours)", "$id: ID!, $hours: Int!", { id, hours: Number(values.get("hours")) }, "secret"));
      return "The webhook has a new secret.";
    },
  });
}

/** @param {Webhook} hook */
function retryAll({ id }) {
  askReason("Retry", "all its events that await review", async (why) => {
    const { retried } = await mutate("webhookEventsRetry(id: $id, reason: $reason, idempotencyKey: $idempotencyKey)",
      "$id: ID!, $reason: String!, $idempotencyKey: String!", { id, ...why }, "retried");
    return `Retrying ${plural(retried, "event")}.`;
  });
}

/** @param {Webhook} hook */
function remove({ id, url }) {
  changeDialog({
    title: "Delete this webhook?", verb: "Delete", danger: true,
    fields: h("p", {}, `Messages to ${url} that are not yet delivered are cancelled.`),
    change: () => mutate("webhookDelete(id: $id)", "$id: ID!", { id }).then(() => "The webhook is deleted."),
  });
}
