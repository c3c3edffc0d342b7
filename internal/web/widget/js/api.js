// Reaching the server.

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript ?? document.querySelector('script[src*="/shelf.js"]'));

/**
 * The API's address, with the key. Where a plugin has combined or copied this script, its tag has lost
 * one or both, so an element that has none of its own takes those of the page's shelves.
 * @param {Element} [element]
 */
export function endpoint(element) {
  const others = [...document.querySelectorAll("shelfrank-shelf[key], shelfrank-badge[key], shelfrank-track[key]")];
  const key = element?.getAttribute("key") ?? script?.dataset.key ?? others[0]?.getAttribute("key") ?? "";
  const namer = [element, ...others.filter((other) => other.getAttribute("key") === key)].find((e) => e?.hasAttribute("endpoint"));
  const url = new URL(namer?.getAttribute("endpoint") ?? "graphql", (!namer && script?.src) || document.baseURI);
  url.searchParams.set("key", key);
  return url;
}

/**
 * A GET with its key in the URL needs no preflight, and a CDN can keep it. The browser must check its own
 * copy each time, or the first reload after a save would show the old shelf.
 * @param {URL} url
 * @param {string} query
 * @param {object} variables
 */
export async function ask(url, query, variables) {
  url.searchParams.set("query", query.replace(/\s+/g, " "));
  url.searchParams.set("variables", JSON.stringify(variables));
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), 10_000);
  const response = await fetch(url, { credentials: "omit", cache: "no-cache", signal: deadline.signal });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}
