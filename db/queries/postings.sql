-- name: PostingsAdd :exec
-- Days are numbers from 1970.
INSERT INTO postings (merged, day, key_range, data)
SELECT @merged::boolean, date 'epoch' + unnest(@days::integer[]), unnest(@key_ranges::integer[]), unnest(@data::bytea[]);

-- name: PostingsRead :many
-- The rows of some days, for some stretches of ranges.
SELECT p.day, p.key_range, p.data
FROM unnest(@days::date[]) AS d, (SELECT unnest(@first_ranges::integer[]) AS first_range, unnest(@end_ranges::integer[]) AS end_range) r,
LATERAL (SELECT * FROM postings WHERE postings.day = d AND postings.key_range >= r.first_range AND postings.key_range < r.end_range OFFSET 0) p;

-- name: PostingsTakeUnmerged :many
-- Takes all the rows of some days and ranges that have had a row added.
DELETE FROM postings WHERE ctid = ANY(ARRAY(
    SELECT p.ctid FROM (SELECT DISTINCT u.day, u.key_range FROM postings u WHERE NOT u.merged ORDER BY 1, 2 LIMIT @size) crowded,
    LATERAL (SELECT a.ctid FROM postings a WHERE a.day = crowded.day AND a.key_range = crowded.key_range OFFSET 0) p))
RETURNING day, key_range, data;

-- name: PostingsLastDay :one
-- The last day of a range that has postings. No row if none has.
SELECT day FROM postings WHERE day BETWEEN @first_day::date AND @last_day::date ORDER BY day DESC LIMIT 1;
