-- Every list that the dates @from to @to have or should have, newest first.
WITH shop AS (SELECT * FROM shops WHERE id = current_shop()),
dates AS (
    -- No list reaches more than a month beyond the activity that it holds.
    SELECT day::date FROM generate_series(
        greatest(@from::date, (SELECT coalesce(min(day) - 31, @to::date) FROM product_metrics))::timestamp,
        least(@to::date, @today::date, (SELECT coalesce(max(day) + 31, @from::date) FROM product_metrics))::timestamp, '1 day') AS day
),
windows AS (
    SELECT w.* FROM dates, shop,
        LATERAL (SELECT day - (extract(dow FROM day)::integer - week_start + 7) % 7 AS week,
                        date_trunc('month', day::timestamp)::date AS month) AS holding,
        LATERAL (VALUES ('day', day, day), ('rolling_week', day - 6, day), ('rolling_month', day - 29, day),
                        ('calendar_week', week, week + 6),
                        ('calendar_month', month, (month + interval '1 month')::date - 1)) AS w (span, first, last)
),
lists AS (
    SELECT f.id AS formula_id, w.*, true AS regular FROM formulas f, windows w
    UNION ALL
    SELECT formula_id, span, start_date, end_date, false FROM mv_product_rank
    WHERE end_date >= @from::date AND CASE WHEN span LIKE 'calendar%' THEN start_date ELSE end_date END <= @to::date
)
SELECT f.id AS formula_id, f.name AS formula, l.span, l.first,
       coalesce(max(l.last) FILTER (WHERE l.regular), max(l.last)) AS last, bool_or(l.regular) AS regular
FROM lists l JOIN formulas f ON f.id = l.formula_id
WHERE @formula::text IN ('', f.name)
GROUP BY f.id, f.name, l.span, l.first
-- A window that is not published and holds no activity leaves nothing to check.
HAVING bool_or(NOT l.regular)
    OR EXISTS (SELECT FROM product_metrics WHERE day BETWEEN l.first - (l.span = 'day')::integer AND max(l.last))
ORDER BY last DESC, l.span, f.name
