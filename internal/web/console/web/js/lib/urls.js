// Addresses that come from a shop's catalog pass through here before they reach an attribute.

/** @import {Product} from "../types.js" */

/**
 * Returns an absolute http or https address, or null. A path with no base is one on the shop's own
 * site, which the console does not know.
 * @param {string | null} address
 * @param {string | null} [base]
 */
export function webAddress(address, base) {
  if (!address || !URL.canParse(address, base ?? undefined)) return null;
  const url = new URL(address, base ?? undefined);
  return url.protocol === "https:" || url.protocol === "http:" ? url.href : null;
}

/**
 * Whatever serves the console serves previews too, so they are read from here even if
 * SHELFRANK_PUBLIC_URL is another origin.
 * @param {string} address
 */
export function ownPreview(address) {
  return address.slice(address.lastIndexOf("previews/"));
}

/**
 * A product's first preview, else the shop's own small or large picture if the page's policy allows it.
 * @param {Product} product
 */
export function pictureOf(product) {
  const preview = product.images.find((image) => image.thumbnailUrl)?.thumbnailUrl;
  if (preview) return ownPreview(preview);
  const own = webAddress(product.thumbnailUrl ?? product.imageUrl, webAddress(product.url));
  return own?.startsWith("https:") ? own : null;
}
