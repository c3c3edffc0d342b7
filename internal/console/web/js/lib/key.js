// Where the key is kept: for this tab, or on this device if the reader asks.

const item = "shelfrank.key";

export function storedKey() {
  return sessionStorage.getItem(item) ?? localStorage.getItem(item);
}

/**
 * @param {string} key
 * @param {boolean} [lasting] Whether it outlives the tab.
 */
export function storeKey(key, lasting = false) {
  sessionStorage.setItem(item, key);
  if (lasting) localStorage.setItem(item, key);
}

export function forgetKey() {
  // Another tab may have left another shop's key on the device.
  if (localStorage.getItem(item) === storedKey()) localStorage.removeItem(item);
  sessionStorage.removeItem(item);
}

/** Takes the key of a sign-in link out of the address bar and the tab's history. */
export function takeKeyFromAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!location.hash.startsWith("#key=") || !key) return;
  history.replaceState(null, "", location.pathname);
  storeKey(key);
}
