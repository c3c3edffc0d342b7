import { mutate } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, field } from "./controls.js";
import { changeDialog } from "./dialog.js";

/**
 * Asks why an admin acts on failed work. Sending the same reason again repeats its idempotency
 * key, so a request whose answer was lost does not act twice.
 * @param {string} verb
 * @param {string} subject
 * @param {(why: {reason: string, idempotencyKey: string}) => Promise<string>} act Returns the news of its success.
 */
export function askReason(verb, subject, act) {
  let why = { reason: "", idempotencyKey: "" };
  changeDialog({
    title: `${verb} ${subject}`,
    verb,
    danger: verb === "Discard",
    fields: field("Reason", h("textarea", { name: "reason", rows: 3, required: true, minlength: 10, maxlength: 300 }), "10 to 300 characters. It goes to the audit log."),
    change(values) {
      const reason = String(values.get("reason"));
      // crypto.randomUUID is missing over plain HTTP.
      if (reason !== why.reason) why = { reason, idempotencyKey: `console-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}` };
      return act(why);
    },
  });
}

/**
 * A button for a mutation that takes a RetryInput.
 * @param {"Retry" | "Discard"} verb
 * @param {string} mutation
 * @param {string} noun
 * @param {{id: string, version: number}} target
 */
export function reasonButton(verb, mutation, noun, { id, version }) {
  return button(verb, () => askReason(verb, `${noun} ${id}`, async (why) => {
    await mutate(`${mutation}(input: $input)`, "$input: RetryInput!", { input: { id, expectedVersion: version, ...why } });
    return `${verb === "Retry" ? "Retrying" : "Discarded"} ${noun} ${id}.`;
  }), { class: "small", "aria-label": `${verb} ${noun} ${id}` });
}
