// Queries and mutations that give their data, or throw an ApiError.

import { ApiError, noAnswer, send } from "./transport.js";

/** @import {Answer, Options} from "./transport.js" */

/** The pauses, in milliseconds, before a query that the server was too busy for is sent again. */
const backoff = [500, 1500];

/** @param {Answer} answer */
function dataOf({ data, errors }) {
  if (errors?.length) throw new ApiError(...errors.map(({ message, extensions }) => ({ message, ...extensions })));
  return data;
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} [variables]
 * @param {AbortSignal} [signal]
 */
export async function query(text, variables, signal) {
  let answer = await send(text, variables, { signal });
  for (const pause of backoff) {
    if (!answer.errors?.some(({ extensions }) => extensions?.code === "BUSY")) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    answer = await send(text, variables, { signal });
  }
  return dataOf(answer);
}

/**
 * Runs one mutation and returns its payload, or throws its userErrors. Meanwhile the browser asks before it closes the tab.
 * @param {string} call Such as `formulaDelete(name: $name)`.
 * @param {string} declared Its variables, such as `$name: String!`.
 * @param {Record<string, unknown>} variables One that is undefined is left out.
 * @param {string} [fields] What to read from the payload.
 * @param {Options} [options]
 */
export async function mutate(call, declared, variables, fields = "", options = {}) {
  const text = `mutation${declared && `(${declared})`} { payload: ${call} { ${fields} userErrors { code message field index } } }`;
  const keepOpen = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", keepOpen);
  try {
    const { payload } = dataOf(await send(text, variables, { patience: 60, ...options }));
    if (payload.userErrors.length > 0) throw new ApiError(...payload.userErrors);
    return payload;
  } catch (error) {
    if (!(error instanceof ApiError && error.code === noAnswer)) throw error;
    throw new ApiError({ code: noAnswer, message: `${error.message} The change may have been made all the same, so look before you send it again.` });
  } finally {
    removeEventListener("beforeunload", keepOpen);
  }
}
