// Reads a page and uploads the image named on the command line, as a typed urql client.
import { File } from "node:buffer";
import { readFileSync } from "node:fs";
import { Client, fetchExchange } from "@urql/core";
import { graphql } from "gql.tada";
import { fetchWithKey, url } from "./endpoint.js";

const client = new Client({ url, exchanges: [fetchExchange], fetch: fetchWithKey });

const weekly = graphql(`
  query Weekly($size: Int!) {
    rankings(period: WEEKLY, size: $size) { entries { rank product { id name } } }
  }
`);
const page = await client.query(weekly, { size: 2 });
if (!page.data) throw page.error;
const entries = page.data.rankings.entries;
// @ts-expect-error The generated types know that this field was not asked for.
void entries[0].score;

const add = graphql(`
  mutation Add($productId: ID!, $file: Upload!) {
    productImageAdd(productId: $productId, file: $file) { image { state } }
  }
`);
const file = new File([readFileSync(process.argv[2])], "picture.png", { type: "image/png" });
const added = await client.mutation(add, { productId: entries[0].product.id, file });
if (!added.data) throw added.error;

console.log(entries.map((e) => `${e.rank} ${e.product.name}`).join(", "), added.data.productImageAdd.image?.state);
