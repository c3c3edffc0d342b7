import { storedKey } from "./key.js";

/** Relative, so that the console works under a proxy's path prefix. */
export const endpoint = new URL("graphql", document.baseURI).href;

/** A request that failed, with a message for a person. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} [code] The API's, if it answered.
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/**
 * Variables that are files go by the GraphQL multipart request convention.
 * @param {string} text
 * @param {Record<string, unknown>} variables
 */
function encode(text, variables) {
  const json = JSON.stringify({ query: text, variables }, (_, value) => (value instanceof File ? null : value));
  const files = Object.keys(variables).filter((name) => variables[name] instanceof File);
  if (files.length === 0) return new Blob([json], { type: "application/json" });
  const form = new FormData();
  form.set("operations", json);
  form.set("map", JSON.stringify(Object.fromEntries(files.map((name) => [name, [`variables.${name}`]]))));
  for (const name of files) form.set(name, /** @type {File} */ (variables[name]));
  return form;
}

/**
 * Returns the API's whole answer, errors and all.
 * @param {string} text
 * @param {Record<string, unknown>} [variables]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{data?: any, errors?: {message: string, extensions?: {code?: string}}[]}>}
 */
export async function send(text, variables = {}, signal) {
  const key = storedKey() ?? "";
  if (!/^[!-~]+$/.test(key)) throw new ApiError("That is not a key.", "UNAUTHENTICATED");
  const request = { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: encode(text, variables), signal };
  const response = await fetch(endpoint, request).catch(() => {
    throw new ApiError("The server could not be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (!answer?.data && !answer?.errors) throw new ApiError(`The server answered with status ${response.status}, and no GraphQL.`);
  return answer;
}

/**
 * Returns the data, or throws if there is any error.
 * @param {string} text
 * @param {Record<string, unknown>} [variables]
 * @param {AbortSignal} [signal]
 */
export async function query(text, variables, signal) {
  const { data, errors } = await send(text, variables, signal);
  if (errors?.length) throw new ApiError(sentences(errors), errors[0].extensions?.code);
  return data;
}

/**
 * Runs one mutation and returns its payload, or throws its userErrors.
 * @param {string} call Such as `formulaDelete(name: $name)`.
 * @param {string} declared Its variables, such as `$name: String!`.
 * @param {Record<string, unknown>} variables
 * @param {string} [fields] What to read from the payload.
 */
export async function mutate(call, declared, variables, fields = "") {
  const { payload } = await query(`mutation${declared && `(${declared})`} { payload: ${call} { ${fields} userErrors { message } } }`, variables);
  if (payload.userErrors.length > 0) throw new ApiError(sentences(payload.userErrors));
  return payload;
}

/** @param {{message: string}[]} errors */
function sentences(errors) {
  return [...new Set(errors.map((error) => error.message))].join("; ");
}
