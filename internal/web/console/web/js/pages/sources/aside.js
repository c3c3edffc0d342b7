import { actionButton } from "../../form/action.js";
import { instant, words } from "../../lib/format.js";
import { href } from "../../lib/route.js";
import { card, heading } from "../../ui/blocks.js";
import { linkButton } from "../../ui/controls.js";
import { records } from "../operations/records.js";
import { retry } from "./forms.js";

/** @import {View} from "../../types.js" */
/** @import {Column} from "../../ui/blocks.js" */

/** @param {View} view */
export async function asidePage(view) {
  const id = view.params.get("id") ?? "";
  /** @type {Column<{id: string, kind: string, name: string, reason: string, at: string}>[]} */
  const columns = [
    ["What", (item) => `${words(item.kind)} ${item.name}`, "wraps"],
    ["Since", (item) => instant(item.at, view.shop)],
    ["Why", (item) => item.reason, "wraps"],
    ["", (item) => actionButton("Retry", () => retry(id, item.id), { class: "small", "aria-label": `Retry ${item.kind.toLowerCase()} ${item.name}` })],
  ];
  return [
    heading("Set aside", "What could not be applied. It holds up nothing else, and goes once the store sends it mended.", linkButton("Sources", href("/sources"))),
    card("Orders and products", actionButton("Retry all", () => retry(id)), await records(view, {
      connection: "sourceSetAside", filters: { id: ["ID!", id] }, fields: "id kind name reason at", columns, none: "Nothing is set aside.",
    })),
  ];
}
