import { changeForm } from "../../form/form.js";
import { h } from "../../lib/dom.js";
import { badge, card, padded } from "../../ui/blocks.js";
import { fileNames, readAgain, sentence, withAnswers } from "./data.js";

/** @import {Job, Question} from "./data.js" */

/** A question with more choices than this gets a menu. */
const mostButtons = 7;

/** @param {Job} job */
export async function questionsCard(job) {
  if (job.questions.length === 0) return null;
  const form = await changeForm({
    verb: "Use these answers",
    fields: () => job.questions.map((question, i) => questionField(job, question, `question${i}`)),
    async send({ values }) {
      const given = job.questions.flatMap(({ choices, files }, i) => (values[`question${i}`] ? [{ choice: choices[values[`question${i}`]], files }] : []));
      return given.length > 0 ? readAgain(job, { answers: withAnswers(job, given) }) : { unchanged: "No answer was chosen." };
    },
  });
  return card("Questions", null, padded(form));
}

/**
 * @param {Job} job
 * @param {Question} question
 * @param {string} name
 */
function questionField(job, { text, required, choices, files }, name) {
  return h("fieldset", { class: "question" },
    h("legend", {}, sentence(text), " ", !required && badge("Optional")),
    job.files.length > 1 && h("small", {}, `In ${fileNames(job.files[files[0]].name, files.length)}`),
    choices.length > mostButtons
      ? h("select", { name, "aria-label": sentence(text) }, h("option", { value: "" }, "Choose…"), choices.map(({ label }, i) => h("option", { value: i }, label)))
      : choices.map(({ label }, i) => h("label", { class: "check" }, h("input", { type: "radio", name, value: i }), label)));
}
