-- The baskets for the baseline. A product's row carries its whole basket, so that a list is one scan of an index, with no join.
DROP TABLE IF EXISTS usual.baskets, usual.basket_lines, usual.basket_days;

CREATE TABLE usual.baskets AS
SELECT min(day) AS day, min(buyer) AS buyer, array_agg(product_id) AS products FROM (
    SELECT order_id, product_id, min(day) AS day, min(buyer) AS buyer FROM usual.sales GROUP BY 1, 2 HAVING sum(quantity) > 0) kept
GROUP BY order_id;

CREATE TABLE usual.basket_lines AS SELECT unnest(products) AS product_id, day, buyer, products FROM usual.baskets ORDER BY 1, 2;
CREATE INDEX ON usual.basket_lines (product_id, day) INCLUDE (buyer, products);
CREATE INDEX ON usual.basket_lines (product_id, day);
CREATE TABLE usual.basket_days AS SELECT day, count(*) AS baskets FROM usual.baskets GROUP BY day;
