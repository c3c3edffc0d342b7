// Saves the server's schema, from which gql.tada generates types.
import { writeFileSync } from "node:fs";
import { getIntrospectionQuery } from "graphql";
import { fetchWithKey, url } from "./endpoint.js";

const response = await fetchWithKey(url, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ query: getIntrospectionQuery() }),
});
writeFileSync("schema.json", JSON.stringify(/** @type {{data: unknown}} */ (await response.json()).data));
