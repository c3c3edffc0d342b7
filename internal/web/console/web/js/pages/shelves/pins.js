// What dragging and the arrow buttons do to a draft's pins. All of it is as of one instant, so that pins of other times stay as they are.

/** @import {Label} from "../../types.js" */
/** @import {Pin, Shelf} from "./shelf.js" */

/**
 * @param {Shelf} draft
 * @param {string | null} at Null for now.
 */
export function pinsInForce(draft, at) {
  const time = at ? Date.parse(at) : Date.now();
  return draft.pins.filter(({ from, until }) => (!from || Date.parse(from) <= time) && (!until || time < Date.parse(until)));
}

/**
 * Pins an item at a position. A pin that is there takes the item's old position.
 * @param {Shelf} draft
 * @param {{product: Label, position: number}} item
 * @param {number} position
 * @param {string | null} at A new pin starts then, and ends when the next one of its position or product starts.
 */
export function pinAt(draft, { product, position: former }, position, at) {
  const pins = pinsInForce(draft, at);
  const own = pins.find((pin) => pin.product.id === product.id);
  const other = pins.find((pin) => pin !== own && pin.position === position);
  if (other) other.position = own?.position ?? former;
  if (own) {
    own.position = position;
    return;
  }
  const time = at ? Date.parse(at) : Date.now();
  const rivals = draft.pins.filter((pin) => pin.position === position || pin.product.id === product.id);
  const starts = rivals.flatMap(({ from }) => (from && Date.parse(from) > time ? [Date.parse(from)] : []));
  const hasPast = rivals.some(({ until }) => until && Date.parse(until) <= time);
  draft.pins.push({
    product: { id: product.id, name: product.name }, position,
    from: at ?? (hasPast ? new Date(time - 1000).toISOString() : null), until: starts.length > 0 ? new Date(Math.min(...starts)).toISOString() : null,
  });
}

/**
 * @param {Shelf} draft
 * @param {Pin} pin
 */
export function unpin(draft, pin) {
  draft.pins.splice(draft.pins.indexOf(pin), 1);
}
