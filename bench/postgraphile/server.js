// The baseline for pages that no cache holds, set up as PostGraphile's guide to production advises.
const { createServer } = require("node:http");
const { postgraphile } = require("postgraphile");

/** @type {import("postgraphile").PostGraphileOptions} */
const options = { disableQueryLog: true, graphiql: false, watchPg: false, retryOnInitFail: true };
const [host, port] = String(process.env.ADDRESS).split(":");

// The pool reads its address from the environment.
const handler = postgraphile({ database: process.env.PGDATABASE, max: 20 }, "pg", options);
handler.getGraphQLSchema().then(() => createServer(handler).listen(Number(port), host));
