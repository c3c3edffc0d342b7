-- +goose Up

ALTER TABLE sources
    -- Set from a failure until the store next answers. The count of failures starts again when an admin asks for a try.
    ADD failing boolean NOT NULL DEFAULT false,
    -- The store's order statuses as the last pass found them, and what an admin has set some of them to count as.
    ADD statuses jsonb NOT NULL DEFAULT '[]',
    ADD status_rules jsonb NOT NULL DEFAULT '{}',
    -- What the connector has to tell an admin that is no failure, by its own key for each matter.
    ADD notices jsonb NOT NULL DEFAULT '{}';

ALTER TABLE source_records
    -- An order's status, in the store's own word.
    ADD status text NOT NULL DEFAULT '',
    -- The order that it was split from, or 0.
    ADD parent bigint NOT NULL DEFAULT 0,
    -- An order's net amount in another currency than the shop's, if no rate was known for it.
    ADD other_currency text NOT NULL DEFAULT '',
    ADD other_amount numeric NOT NULL DEFAULT 0;
CREATE INDEX source_records_parent ON source_records (parent, shop_id, platform) WHERE parent <> 0;
CREATE INDEX source_records_other_currency ON source_records (shop_id, platform) WHERE other_currency <> '';

-- How a source's webhooks have fared. It is apart from sources, whose row a worker keeps locking.
CREATE TABLE source_receipts (
    shop_id     integer NOT NULL,
    source_id   bigint NOT NULL REFERENCES sources ON DELETE CASCADE,
    -- What became of the last one. It is 'UNTRIED' if none has come since the secret was changed.
    latest      text NOT NULL CHECK (latest IN ('ACCEPTED', 'REFUSED', 'UNTRIED')),
    accepted_at timestamptz,
    refused_at  timestamptz,
    refusal     text,
    PRIMARY KEY (shop_id, source_id)
);
CALL own_by_shop('source_receipts');

-- What sources have stored is translated again. WooCommerce gets a full pass. Of Shopify's, these go back to the
-- inbox: products that were taken for sold out, and the samples of "Send test".
-- +goose StatementBegin
DO $$
DECLARE
    shop integer;
BEGIN
    FOR shop IN SELECT id FROM shops LOOP
        PERFORM set_config('shelfrank.shop_id', shop::text, true);
        UPDATE sources SET failing = failures > 0, passes_asked = passes_asked + (platform = 'WOOCOMMERCE')::integer WHERE shop_id = shop;
        INSERT INTO source_inbox (shop_id, source_id, kind, number)
        SELECT shop, s.id, r.kind, r.number FROM sources s JOIN source_records r ON r.shop_id = shop AND r.platform = s.platform
        WHERE s.shop_id = shop AND s.platform = 'SHOPIFY'
          AND (r.number IN (788032119674292922, 820982911946154508)
               OR r.kind = 'PRODUCT' AND r.notes @? '$.variants' AND NOT r.notes @? '$.variants[*].available');
    END LOOP;
    PERFORM set_config('shelfrank.shop_id', '', true);
END $$;
-- +goose StatementEnd
