import { mutate, query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { instant } from "../../lib/format.js";
import { card, facts, padded } from "../../ui/blocks.js";
import { button, checkbox, field } from "../../ui/controls.js";
import { changeDialog } from "../../ui/dialog.js";
import { productLink } from "../../ui/product.js";
import { reasonButton } from "../../ui/reason.js";
import { imageTypes } from "../product/images.js";
import { records } from "./records.js";

/** @import {Label, View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */
/**
 * @typedef {{id: string, version: number, retries: number, willRetry: boolean, error: string | null, createdAt: string, product: Label | null}} Image
 * @typedef {{opacity: number, logoUrl: string | null}} Watermark
 */

/** @param {View} view */
export async function imagesTab(view) {
  /** @type {Column<Image>[]} */
  const columns = [
    ["Image", (image) => image.id],
    ["Product", (image) => image.product && productLink(image.product)],
    ["Why it failed", (image) => image.error, "wraps"],
    ["Retries", (image) => [image.retries, h("small", {}, image.willRetry ? " and counting" : " and no more")]],
    ["Uploaded", (image) => instant(image.createdAt, view.shop)],
    ["", (image) => reasonButton("Retry", "productImageRetry", "image", image)],
  ];
  /** @type {{watermark: Watermark}} */
  const { watermark } = await query("{ watermark { opacity logoUrl } }", {}, view.signal);
  return [
    card("Failed images", null, await records(view, {
      connection: "productImages", filters: { state: ["ImageState", "FAILED"] }, columns,
      fields: "id version retries willRetry error createdAt product { id name }", none: "No image has failed.",
    })),
    card("Watermark", button("Change", () => editWatermark(watermark)), padded(facts([
      ["Mark", watermark.logoUrl ? h("img", { class: "logo", src: watermark.logoUrl, alt: "The shop's logo" }) : view.shop.slug],
      ["Opacity", `${Math.round(watermark.opacity * 100)}%`],
    ]))),
  ];
}

/** @param {Watermark} watermark */
function editWatermark({ opacity, logoUrl }) {
  const logo = h("input", { type: "file", accept: imageTypes });
  changeDialog({
    title: "Change the watermark", verb: "Save",
    fields: [
      field("Opacity (%)", h("input", { type: "number", name: "opacity", min: 5, max: 100, required: true, value: Math.round(opacity * 100) })),
      field("Logo", logo, "Tiled in place of the shop's name."),
      logoUrl && checkbox("Remove the logo", { name: "remove" }),
    ],
    async change(values) {
      await mutate("watermarkUpdate(opacity: $opacity, logo: $logo, removeLogo: $remove)", "$opacity: Float, $logo: Upload, $remove: Boolean!",
        { opacity: Number(values.get("opacity")) / 100, logo: logo.files?.[0], remove: values.has("remove") });
      return "The watermark is saved. Previews are being remade.";
    },
  });
}
