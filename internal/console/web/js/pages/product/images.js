import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { reload } from "../../lib/route.js";
import { ownPreview } from "../../lib/urls.js";
import { badge, card, empty } from "../../ui/blocks.js";
import { button } from "../../ui/controls.js";
import { changeDialog } from "../../ui/dialog.js";
import { attempt, messageOf, toast } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";
import { live } from "../../ui/live.js";
import { reasonButton } from "../../ui/reason.js";

/** @import {View} from "../../types.js" */
/**
 * @typedef {{id: string, version: number, state: string, previewUrl: string | null, thumbnailUrl: string | null,
 *   willRetry: boolean | null, error: string | null}} Image
 */

export const imageTypes = "image/jpeg,image/png,image/webp,image/gif";

const imagesQuery = "query($id: ID!) { product(id: $id) { images { id version state previewUrl thumbnailUrl willRetry error } } }";

/**
 * @param {string} productId
 * @param {View} view
 */
export async function imagesCard(productId, view) {
  /** @returns {Promise<Image[]>} */
  const load = async () => (await query(imagesQuery, { id: productId }, view.signal)).product?.images ?? [];
  const gallery = await live(view.signal, load,
    (images) => images.length === 0
      ? empty("It has no uploaded images.")
      : h("ul", { class: "gallery padded" }, images.map((image, i) => tile(image, i, productId, view))),
    (images) => images.some((image) => image.state === "PROCESSING" || image.willRetry));
  return card("Images", view.may("BACKEND") && uploader(productId), gallery);
}

/** @param {string} productId */
function uploader(productId) {
  const input = h("input", { type: "file", accept: imageTypes, multiple: true, hidden: true });
  const opener = button([icon("plus"), "Upload"], () => input.click());
  input.addEventListener("change", () => attempt(opener, async () => {
    for (const file of input.files ?? []) {
      await mutate("productImageAdd(productId: $productId, file: $file)", "$productId: ID!, $file: Upload!", { productId, file })
        .catch((error) => toast(`${file.name}: ${messageOf(error)}`, "bad"));
    }
    reload();
  }));
  return [opener, input];
}

/**
 * @param {Image} image
 * @param {number} position
 * @param {string} productId
 * @param {View} view
 */
function tile(image, position, productId, { may }) {
  const { id, previewUrl, thumbnailUrl } = image;
  async function putFirst() {
    await mutate("productImagesReorder(productId: $productId, imageIds: [$id])", "$productId: ID!, $id: ID!", { productId, id });
    reload();
  }
  const remove = () => changeDialog({
    title: "Delete this image?", verb: "Delete", danger: true,
    fields: h("p", {}, "Its original and its previews are deleted for good."),
    change: () => mutate("productImageDelete(id: $id)", "$id: ID!", { id }).then(() => "The image is deleted."),
  });
  return h("li", {},
    previewUrl && thumbnailUrl
      ? h("a", { class: "picture", href: ownPreview(previewUrl), target: "_blank" }, h("img", { src: ownPreview(thumbnailUrl), alt: `Image ${position + 1}` }))
      : h("div", { class: "picture" }, image.state === "FAILED" ? badge("Failed", "bad") : badge("Processing", "info")),
    image.error && h("small", {}, image.error, image.willRetry && " It will be tried again."),
    may("BACKEND") && h("div", { class: "toolbar" },
      may("ADMIN") && image.state === "FAILED" && reasonButton("Retry", "productImageRetry", "image", image),
      position > 0 && button("Put first", putFirst, { class: "small" }),
      button("Delete", remove, { class: "small" })));
}
