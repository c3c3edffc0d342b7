import { mutate } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { currentRoute, reload } from "../../lib/route.js";
import { button } from "../../ui/controls.js";
import { attempt, messageOf, progressBar, toast } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";

export const imageTypes = "image/jpeg,image/png,image/webp,image/gif";

/**
 * A button that uploads the images that the reader picks, one after another. One that is refused holds up no other.
 * @param {string} productId
 */
export function uploader(productId) {
  const input = h("input", { type: "file", accept: imageTypes, multiple: true, hidden: true });
  const opener = button([icon("plus"), "Upload"], () => input.click());
  const status = h("div", { class: "uploading" });

  /** @param {File[]} files */
  async function upload(files) {
    let stored = 0;
    for (const [i, file] of files.entries()) {
      const onProgress = progressBar(status, files.length > 1 ? `${i + 1} of ${files.length}: ${file.name}` : file.name);
      onProgress(0);
      await mutate("productImageAdd(productId: $productId, file: $file)", "$productId: ID!, $file: Upload!", { productId, file }, "", { onProgress })
        .then(() => stored++, (error) => toast(`${file.name}: ${messageOf(error)}`, "bad"));
    }
    fill(status);
    if (stored > 0) toast(stored === files.length ? `Uploaded ${plural(stored, "image")}.` : `Uploaded ${stored} of ${files.length} images.`);
    // The reader may have moved on, to a page with something typed in it.
    if (currentRoute().params.get("id") === productId) reload();
  }
  input.addEventListener("change", () => attempt(opener, () => upload([...(input.files ?? [])])));
  return [status, opener, input];
}
