-- name: ExperimentEnd :exec
UPDATE experiments SET ended_at = greatest(started_at, @at::timestamptz) WHERE ended_at IS NULL;

-- name: ExperimentStart :exec
-- It starts no earlier than the last one ended, whatever this process's clock says.
INSERT INTO experiments (arms, default_formula, started_at)
VALUES (@arms, @default_formula, greatest(@at::timestamptz, (SELECT max(e.ended_at) FROM experiments e)));

-- name: ExperimentList :many
SELECT id, arms, default_formula, started_at, ended_at FROM experiments ORDER BY id DESC LIMIT @size;

-- name: ExperimentSums :many
-- Sums what members bought, and its squares, for each experiment and each of the hundred places of
-- formula.Set.Choose. The edges are the experiments' starts and ends by turns, ascending, so one
-- reading of the ledger serves them all, and an odd stretch is an experiment.
--
-- A cancellation goes with the purchase that it counts against, and only if both fall in one stretch.
WITH lines AS (
    SELECT width_bucket(l.occurred_at, @edges::timestamptz[]) AS stretch, l.order_id, l.nth, l.type = 'ORDER' AS sale,
           CASE l.type WHEN 'ORDER' THEN l.member_id ELSE l.bought_by END AS member_id,
           CASE l.type WHEN 'ORDER' THEN l.amount ELSE -l.amount END AS amount
    FROM ledger l
    WHERE l.last_day >= (@edges::timestamptz[])[1]::date - 2 AND l.occurred_at >= (@edges::timestamptz[])[1]
      AND (l.type = 'ORDER' OR l.type = 'CANCEL' AND width_bucket(l.bought_at, @edges::timestamptz[]) = width_bucket(l.occurred_at, @edges::timestamptz[]))
), members AS (
    SELECT stretch, member_id, sum(amount) AS revenue,
           count(DISTINCT order_id || ' ' || nth) FILTER (WHERE sale) + count(*) FILTER (WHERE sale AND order_id IS NULL) AS orders
    FROM lines WHERE stretch % 2 = 1 AND member_id IS NOT NULL GROUP BY 1, 2 HAVING bool_or(sale)
)
SELECT (stretch / 2)::integer AS experiment,
       ((('x' || left(encode(sha256(convert_to(member_id, 'UTF8')), 'hex'), 16))::bit(64)::bigint + 18446744073709551616)
           % 18446744073709551616 % 100)::integer AS place,
       count(*)::bigint AS members, sum(orders)::bigint AS orders, sum(orders * orders)::float8 AS orders_squared,
       sum(revenue)::bigint AS revenue, sum(revenue * revenue)::float8 AS revenue_squared
FROM members GROUP BY 1, 2;
