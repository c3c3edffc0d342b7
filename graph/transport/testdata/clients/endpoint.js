export const url = String(process.env.ENDPOINT);

/** @type {typeof fetch} */
export const fetchWithKey = (input, init) => {
  const headers = new Headers(init?.headers);
  headers.set("Authorization", `Bearer ${process.env.KEY}`);
  return fetch(input, { ...init, headers });
};
