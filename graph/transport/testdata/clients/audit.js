// Prints the result of each item of the GraphQL-over-HTTP audit.
import { auditServer } from "graphql-http";
import { fetchWithKey, url } from "./endpoint.js";

const results = await auditServer({ url, fetchFn: fetchWithKey });
console.log(JSON.stringify(results.map((r) => ({ name: r.name, reason: r.status === "ok" ? "" : r.reason }))));
