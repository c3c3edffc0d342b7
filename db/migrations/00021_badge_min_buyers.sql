-- +goose Up

-- The fewest buyers that earn a badge, for a storefront key. That key cannot choose the number, since
-- a few tries would then give it a product's exact buyers.
ALTER TABLE shops ADD badge_min_buyers integer NOT NULL DEFAULT 3 CHECK (badge_min_buyers >= 0);
