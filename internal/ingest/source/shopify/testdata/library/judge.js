// Reads a secret and webhooks as JSON from standard input, and prints whether Shopify's library takes each for genuine.

import "@shopify/shopify-api/adapters/web-api";
import { json } from "node:stream/consumers";
import { ApiVersion, LogSeverity, shopifyApi } from "@shopify/shopify-api";

const { secret, webhooks } = await json(process.stdin);
const shopify = shopifyApi({
  apiKey: "unused", apiSecretKey: secret, hostName: "rank.example", isEmbeddedApp: false,
  apiVersion: Object.values(ApiVersion)[0], logger: { level: LogSeverity.Error },
});

const verdicts = [];
for (const { headers, body } of webhooks) {
  const rawRequest = new Request("https://rank.example/", { method: "POST", headers, body });
  verdicts.push((await shopify.webhooks.validate({ rawBody: body, rawRequest })).valid);
}
console.log(JSON.stringify(verdicts));
