// A page's address is in the fragment: #/path?name=value.

/** @typedef {Record<string, string | number | null | undefined>} Params An empty value is left out. */

export function currentRoute() {
  const [path, ...search] = location.hash.slice(1).split("?");
  return { path: path.length > 1 ? path : "/rankings", params: new URLSearchParams(search.join("?")) };
}

/**
 * @param {string} path
 * @param {Params} [params]
 */
export function href(path, params = {}) {
  const search = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
  return search.size > 0 ? `#${path}?${search}` : `#${path}`;
}

/**
 * The address of this page with some parameters changed.
 * @param {Params} changes
 */
export function hrefWith(changes) {
  const { path, params } = currentRoute();
  return href(path, { ...Object.fromEntries(params), ...changes });
}

/**
 * Changes what the page shows, and starts again from its first rows.
 * @param {Params} changes
 */
export function choose(changes) {
  location.hash = hrefWith({ page: null, after: null, ...changes });
}

/** Draws the page again from fresh data. */
export function reload() {
  dispatchEvent(new Event("hashchange"));
}
