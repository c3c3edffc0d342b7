// A slow double click is two clicks to a browser, and by the second the first may have put a button with another
// meaning under the pointer. Buttons that change a shop therefore pass over a click that repeats the one before.

const [withinMs, withinPixels] = [1500, 6];

let last = { x: 0, y: 0, at: -Infinity };
/** @type {WeakSet<Event>} */
const repeats = new WeakSet();

addEventListener("click", (event) => {
  const { detail, clientX: x, clientY: y, timeStamp: at } = event;
  if (detail === 0) return; // The keyboard pressed the button.
  if (at - last.at < withinMs && Math.hypot(x - last.x, y - last.y) < withinPixels) repeats.add(event);
  else last = { x, y, at };
}, { capture: true });

/** @param {Event} click */
export function isRepeat(click) {
  return repeats.has(click);
}
