-- name: SalesExtent :one
-- The first and last day with an order. No row if there is none.
SELECT oldest.day AS first_day, newest.day AS last_day
FROM (SELECT a.day FROM product_metrics a WHERE a.orders > 0 ORDER BY a.day LIMIT 1) oldest,
     (SELECT b.day FROM product_metrics b WHERE b.orders > 0 ORDER BY b.day DESC LIMIT 1) newest;

-- name: ActivityExtent :one
-- No row if there is no activity.
SELECT oldest.day AS first_day, newest.day AS last_day
FROM (SELECT a.day FROM product_metrics a ORDER BY a.day LIMIT 1) oldest,
     (SELECT b.day FROM product_metrics b ORDER BY b.day DESC LIMIT 1) newest;
