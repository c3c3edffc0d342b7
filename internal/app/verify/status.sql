-- Whether a list should exist, and whether a run has yet to publish it. No row if its formula is gone.
WITH list AS (
    SELECT @first::date - (@span::text = 'day')::integer AS reads_from,
           CASE WHEN @span::text LIKE 'calendar%' THEN @first::date ELSE @last::date END AS first_date
),
pending AS (SELECT * FROM changes WHERE planned_at IS NULL)
SELECT
    (f.spec->>'depth')::integer AS depth,
    -- Past the retention it is never served, and is purged by and by.
    coalesce(reads_from < s.purged_before OR @last::date < @today::date - s.retention_days, false) AS expired,
    EXISTS (SELECT FROM product_metrics WHERE day BETWEEN reads_from AND @last::date) AS active,
    coalesce(first_date <= r.covered_through, false) AS covered,
    EXISTS (SELECT FROM pending WHERE kind = 'visibility') AS hiding,
    EXISTS (SELECT FROM stale_lists WHERE formula_id = f.id AND span = @span::text AND start_date = @first::date)
    OR EXISTS (SELECT FROM pending c WHERE CASE c.kind
        WHEN 'activity' THEN c.first_day BETWEEN reads_from AND @last::date
        WHEN 'rebuild' THEN c.first_day <= @last::date AND c.last_day >= first_date
        WHEN 'formula' THEN c.formula_id = f.id
        WHEN 'visibility' THEN false
        ELSE (c.kind = 'parent' OR f.spec ? 'boosts') AND EXISTS (
            SELECT FROM products p JOIN product_metrics m ON m.product_key = p.key
            WHERE m.day BETWEEN reads_from AND @last::date AND (p.key = ANY(c.product_keys) OR p.parent_key = ANY(c.product_keys)))
        END) AS due
FROM list, formulas f, shops s, ranking_state r
WHERE f.id = @formula_id AND s.id = current_shop()
