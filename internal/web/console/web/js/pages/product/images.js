import { actionButton } from "../../form/action.js";
import { changeDialog } from "../../form/dialog.js";
import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { ownPreview } from "../../lib/urls.js";
import { badge, card, empty } from "../../ui/blocks.js";
import { button } from "../../ui/controls.js";
import { live } from "../../ui/live.js";
import { workButtons, workFields } from "../../ui/retry.js";
import { uploader } from "./upload.js";

/** @import {View} from "../../types.js" */
/** @import {Work} from "../../ui/retry.js" */
/** @typedef {Work & {previewUrl: string | null, thumbnailUrl: string | null, willRetry: boolean | null, error: string | null}} Image */

/**
 * @param {string} productId
 * @param {View} view
 */
export async function imagesCard(productId, view) {
  const imagesQuery = `query($id: ID!) {
    product(id: $id) { images { id state previewUrl thumbnailUrl willRetry error ${view.may("ADMIN") ? workFields : ""} } } }`;
  /** @returns {Promise<Image[]>} */
  const load = async () => (await query(imagesQuery, { id: productId }, view.signal)).product?.images ?? [];
  const gallery = await live(view.signal, load,
    (images) => images.length === 0
      ? empty("It has no uploaded images.")
      : h("ul", { class: "gallery padded" }, images.map((image, i) => tile(image, i, productId, view))),
    (images) => images.some((image) => image.state === "PROCESSING" || image.willRetry));
  return card("Images", view.may("BACKEND") && uploader(productId), gallery);
}

/**
 * @param {Image} image
 * @param {number} position
 * @param {string} productId
 * @param {View} view
 */
function tile(image, position, productId, { may, shop }) {
  const { id, previewUrl, thumbnailUrl } = image;
  async function putFirst() {
    await mutate("productImagesReorder(productId: $productId, imageIds: [$id])", "$productId: ID!, $id: ID!", { productId, id });
    return "The image is first now.";
  }
  const remove = () => changeDialog({
    title: "Delete this image?", verb: "Delete", danger: true,
    fields: () => h("p", {}, "Its original and its previews are deleted for good."),
    send: () => mutate("productImageDelete(id: $id)", "$id: ID!", { id }).then(() => "The image is deleted."),
  });
  return h("li", {},
    previewUrl && thumbnailUrl
      ? h("a", { class: "picture", href: ownPreview(previewUrl), target: "_blank" }, h("img", { src: ownPreview(thumbnailUrl), alt: `Image ${position + 1}` }))
      : h("div", { class: "picture" }, image.state === "FAILED" ? badge("Failed", "bad") : badge("Processing", "info")),
    image.error && h("small", {}, image.error, image.willRetry && " It will be tried again."),
    may("BACKEND") && h("div", { class: "toolbar" },
      may("ADMIN") && workButtons("image", image, shop),
      position > 0 && actionButton("Put first", putFirst, { class: "small", name: `first-${id}` }),
      button("Delete", remove, { class: "small" })));
}
