import { h } from "../../lib/dom.js";
import { card, copyable, padded } from "../../ui/blocks.js";
import { linkButton } from "../../ui/controls.js";

/** @import {Shop} from "../../types.js" */

/** @param {Shop} shop */
export function wordPressCard(shop) {
  return card("WordPress", linkButton("Download the plugin", "plugins/wordpress/shelfrank.zip", { download: "shelfrank.zip" }), padded(
    h("p", {}, "In a WooCommerce store, the plugin shows shelves, bought together, sort orders and badges in your theme's own style. ",
      "Upload it under Plugins › Add Plugin. Then, under WooCommerce › shelfrank, give it this server's address:"),
    copyable(new URL(".", location.href).href.slice(0, -1)),
    h("p", {}, "It also takes a storefront key, from ", h("code", {}, `shelfrank key create --shop ${shop.slug} --role storefront`), ".")));
}
