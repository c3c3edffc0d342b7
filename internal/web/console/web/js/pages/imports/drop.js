import { refusal } from "../../form/errors.js";
import { changeForm } from "../../form/form.js";
import { mutate } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { icon } from "../../ui/icons.js";
import { jobHref } from "./data.js";

const maxBytes = 500 * 2 ** 20;
const maxFiles = 500;

/**
 * A place to drop or choose files. They are sent at once, since nothing counts until the reader has seen how they are read.
 * @param {AbortSignal} signal
 */
export async function dropForm(signal) {
  const input = h("input", { type: "file", name: "files", multiple: true, required: true });
  const zone = h("label", { class: "field drop" }, icon("imports"), h("span", {}, "Drop files here, or choose them"), input,
    h("small", {}, "Orders, events or products, as CSV, Excel or JSON Lines, up to 500 MB in all. You will see how they are read before anything counts."));
  for (const type of ["dragenter", "dragleave", "drop"]) input.addEventListener(type, () => zone.classList.toggle("over", type === "dragenter"));

  let id = "";
  const form = await changeForm({
    verb: "Upload again",
    fields: () => zone,
    async send({ values, onProgress }) {
      /** @type {File[]} */
      const files = values.files;
      // The server would say the same, but only to a browser that has finished sending.
      if (files.length > maxFiles) throw refusal("files", `These are more than ${maxFiles} files. Upload a part of them at a time.`);
      if (files.reduce((sum, file) => sum + file.size, 0) > maxBytes) throw refusal("files", "This is more than 500 MB. Compress it with gzip, or upload a part at a time.");
      ({ id } = (await mutate("importJobCreate(files: $files)", "$files: [Upload!]!", { files }, "job { id }", { onProgress, patience: 180 })).job);
      return `Uploaded ${plural(files.length, "file")}.`;
    },
    // The reader may have moved on during a long upload, and will find it in the list.
    onDone: () => signal.aborted || (location.hash = jobHref(id)),
  });
  form.classList.add("dropping");
  input.addEventListener("change", () => input.value && form.requestSubmit());
  return form;
}
