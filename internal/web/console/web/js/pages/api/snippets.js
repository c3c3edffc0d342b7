// A query as code for elsewhere. With no key, the code reads one from SHELFRANK_KEY.

import { endpoint } from "../../lib/transport.js";

/** @param {string} text */
const shellWord = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * @param {string} query
 * @param {string | null} key
 */
export function asCurl(query, key) {
  // JSON would show each line's end as \n. Only in a comment or a block string does one matter.
  if (!/#|"""/.test(query)) query = query.replace(/\n */g, " ");
  return [
    `curl ${shellWord(endpoint)}`,
    `-H ${key ? shellWord(`Authorization: Bearer ${key}`) : '"Authorization: Bearer $SHELFRANK_KEY"'}`,
    "-H 'Content-Type: application/json'",
    `-d ${shellWord(JSON.stringify({ query }))}`,
  ].join(" \\\n  ");
}

/**
 * It runs in Node.js and in a browser's console, which asks for a key that is not given. It declares nothing, so it can be pasted twice.
 * @param {string} query
 * @param {string | null} key
 */
export function asFetch(query, key) {
  const bearer = key ? JSON.stringify(`Bearer ${key}`) : '"Bearer " + (globalThis.process?.env.SHELFRANK_KEY ?? prompt("Key"))';
  return `fetch(${JSON.stringify(endpoint)}, {
  method: "POST",
  headers: {
    Authorization: ${bearer},
    "Content-Type": "application/json",
  },
  body: JSON.stringify({ query: \`${query.replace(/\\|`|\$\{/g, "\\$&")}\` }),
})
  .then((response) => response.json())
  .then((answer) => console.log(JSON.stringify(answer, null, 2)));`;
}
