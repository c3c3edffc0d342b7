// Carries one GraphQL request to the server. It uses XMLHttpRequest, since fetch cannot tell how far an upload has come.

import { storedKey } from "./key.js";

/** Relative, so that the console works under a proxy's path prefix. */
export const endpoint = new URL("graphql", document.baseURI).href;

/**
 * @typedef {{message: string, code?: string, field?: string | null, index?: number | null}} UserError
 * @typedef {{data?: any, errors?: {message: string, extensions?: {code?: string, field?: string}}[]}} Answer
 *
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onProgress] Is told how much of the request has been sent, from 0 to 1.
 * @property {number} [patience] For how many seconds the server may be silent.
 */

/** The code of an ApiError for which the API gave no answer, so that nobody knows whether it acted. */
export const noAnswer = "NO_ANSWER";

/** A request that failed or was refused, with a message for a person. */
export class ApiError extends Error {
  /** @param {UserError[]} reasons */
  constructor(...reasons) {
    super([...new Set(reasons.map((reason) => reason.message))].join("; "));
    this.reasons = reasons;
    this.code = reasons[0].code;
  }
}

/**
 * Files, at any depth among the variables, go by the GraphQL multipart request convention.
 * @param {string} text
 * @param {Record<string, unknown>} variables
 */
function encode(text, variables) {
  const json = JSON.stringify({ query: text, variables }, (_, value) => (value instanceof File ? null : value));
  const files = filesIn(variables, "variables");
  if (files.length === 0) return new Blob([json], { type: "application/json" });
  const form = new FormData();
  form.set("operations", json);
  form.set("map", JSON.stringify(Object.fromEntries(files.map(({ path }, i) => [i, [path]]))));
  files.forEach(({ file }, i) => form.set(String(i), file));
  return form;
}

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {{path: string, file: File}[]}
 */
function filesIn(value, path) {
  if (value instanceof File) return [{ path, file: value }];
  return value instanceof Object ? Object.entries(value).flatMap(([name, inner]) => filesIn(inner, `${path}.${name}`)) : [];
}

/**
 * Returns the API's whole answer, errors and all.
 * @param {string} text
 * @param {Record<string, unknown>} [variables]
 * @param {Options} [options]
 * @returns {Promise<Answer>}
 */
export function send(text, variables = {}, { signal, onProgress, patience = 20 } = {}) {
  return new Promise((resolve, reject) => {
    const key = storedKey() ?? "";
    if (!/^[!-~]+$/.test(key)) throw new ApiError({ message: "That is not a key.", code: "UNAUTHENTICATED" });
    signal?.throwIfAborted();

    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    const fail = (/** @type {string} */ message) => reject(new ApiError({ message, code: noAnswer }));
    let timer = 0;
    // The wait starts again with each sign of life, so a long upload is not taken for a server that hangs.
    function wait() {
      clearTimeout(timer);
      timer = setTimeout(() => {
        fail(`The server did not answer within ${patience} seconds.`);
        abort();
      }, patience * 1000);
    }
    request.upload.onprogress = ({ loaded, total }) => {
      wait();
      onProgress?.(loaded / total);
    };
    request.onprogress = wait;
    request.onerror = () => fail("The server could not be reached.");
    request.onabort = () => reject(new DOMException("The request was cancelled.", "AbortError"));
    request.onload = () => request.response?.data || request.response?.errors
      ? resolve(request.response)
      : fail(`The server answered with status ${request.status}, and no GraphQL.`);
    request.onloadend = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    };
    signal?.addEventListener("abort", abort);

    request.open("POST", endpoint);
    request.responseType = "json";
    request.setRequestHeader("Authorization", `Bearer ${key}`);
    request.send(encode(text, variables));
    wait();
  });
}
