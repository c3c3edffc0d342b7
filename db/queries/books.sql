-- Only internal/store/ledger calls these. Each item of an array is looked up by its key, in a sub-select
-- that the planner cannot turn into a join: docs/development.md says why.

-- name: BooksOpen :many
-- Locks the books, and returns those that it had to create. A conflict locks its row even though the condition is false.
INSERT INTO books (id) SELECT u FROM unnest(@ids::text[]) AS u ORDER BY u COLLATE "C"
ON CONFLICT (shop_id, id) DO UPDATE SET id = excluded.id WHERE false
RETURNING id;

-- name: BooksLock :many
-- Locks those of the books that exist, and returns them. The IDs must be sorted.
SELECT b.id FROM unnest(@ids::text[]) AS u, LATERAL (SELECT id FROM books WHERE books.id = u FOR UPDATE) b;

-- name: BooksRead :many
SELECT b.id, b.reports FROM unnest(@ids::text[]) AS u, LATERAL (SELECT id, reports FROM books WHERE books.id = u OFFSET 0) b;

-- name: BooksEntries :many
-- Times are microseconds and days are numbers, both from 1970. '' and 0 stand for none.
SELECT l.book_id, l.nth, l.type, l.origin, l.product_id, coalesce(l.member_id, '')::text AS member_id, coalesce(l.market, '')::text AS market,
       coalesce(l.import_id, 0)::bigint AS import_id, l.quantity, l.amount, l.occurred_at, l.day,
       coalesce(l.ordered_at, 'epoch')::timestamptz AS ordered_at, coalesce(l.ordered_day, 'epoch')::date AS ordered_day,
       coalesce(l.bought_at, 'epoch')::timestamptz AS bought_at, coalesce(l.bought_day, 'epoch')::date AS bought_day,
       coalesce(l.bought_by, '')::text AS bought_by, coalesce(l.bought_in, '')::text AS bought_in, coalesce(l.guest, 0)::bigint AS guest
FROM unnest(@ids::text[]) AS u, LATERAL (SELECT * FROM ledger WHERE ledger.book_id = u OFFSET 0) l;

-- name: BooksWrite :exec
-- An entry names its book by number. Times are microseconds and days are numbers, both from 1970. '' and 0 stand for none.
WITH given AS (
    SELECT unnest(@entry_books::integer[]) AS book, unnest(@occurred_at::bigint[]) AS occurred_at, unnest(@quantities::bigint[]) AS quantity,
           unnest(@amounts::bigint[]) AS amount, unnest(@days::integer[]) AS day, unnest(@nths::integer[]) AS nth, unnest(@types::text[]) AS type,
           unnest(@origins::text[]) AS origin, unnest(@product_ids::text[]) AS product_id, unnest(@member_ids::text[]) AS member_id,
           unnest(@markets::text[]) AS market, unnest(@import_ids::bigint[]) AS import_id, unnest(@ordered_at::bigint[]) AS ordered_at,
           unnest(@ordered_days::integer[]) AS ordered_day, unnest(@bought_at::bigint[]) AS bought_at, unnest(@bought_days::integer[]) AS bought_day,
           unnest(@bought_by::text[]) AS bought_by, unnest(@bought_in::text[]) AS bought_in, unnest(@guests::bigint[]) AS guest
), packed AS (
    SELECT g.book,
           date 'epoch' + min(least(g.day, nullif(g.ordered_day, 0), nullif(g.bought_day, 0))) AS first_day,
           date 'epoch' + max(greatest(g.day, g.ordered_day, g.bought_day)) AS last_day,
           array_agg(ROW(
               timestamptz 'epoch' + g.occurred_at * interval '1 microsecond', g.quantity, g.amount, date 'epoch' + g.day, g.nth, g.type, g.origin,
               g.product_id, nullif(g.member_id, ''), nullif(g.market, ''), nullif(g.import_id, 0),
               timestamptz 'epoch' + nullif(g.ordered_at, 0) * interval '1 microsecond', date 'epoch' + nullif(g.ordered_day, 0),
               timestamptz 'epoch' + nullif(g.bought_at, 0) * interval '1 microsecond', date 'epoch' + nullif(g.bought_day, 0),
               nullif(g.bought_by, ''), nullif(g.bought_in, ''), nullif(g.guest, 0))::ledger_entry) AS entries
    FROM given g GROUP BY g.book
)
INSERT INTO books (id, reports, entries, first_day, last_day)
SELECT b.id, b.reports, coalesce(p.entries, '{}'), p.first_day, p.last_day
FROM (SELECT unnest(@numbers::integer[]) AS book, unnest(@ids::text[]) AS id, unnest(@reports::bytea[]) AS reports) b LEFT JOIN packed p USING (book)
ON CONFLICT (shop_id, id) DO UPDATE SET
    reports = excluded.reports, entries = excluded.entries, first_day = excluded.first_day, last_day = excluded.last_day;

-- name: BooksWriteReports :exec
-- For books whose entries stay as they are.
INSERT INTO books (id, reports) SELECT unnest(@ids::text[]), unnest(@reports::bytea[])
ON CONFLICT (shop_id, id) DO UPDATE SET reports = excluded.reports;

-- name: BooksDelete :exec
DELETE FROM books WHERE ctid = ANY(ARRAY(SELECT (SELECT b.ctid FROM books b WHERE b.id = u) FROM unnest(@ids::text[]) AS u));

-- name: BooksOfDays :many
-- A book in which nothing counts has no days, and is always among them.
SELECT id FROM books WHERE id > @after AND (first_day <= @last_day::date AND last_day >= @first_day::date) IS NOT FALSE ORDER BY id LIMIT @size;

-- name: BooksOfMember :many
SELECT book_id FROM book_members WHERE member_id = @member_id;

-- name: BookMembersAdd :exec
INSERT INTO book_members (member_id, book_id) SELECT unnest(@member_ids::text[]), unnest(@book_ids::text[]);

-- name: BookMembersDelete :exec
DELETE FROM book_members WHERE ctid = ANY(ARRAY(
    SELECT (SELECT m.ctid FROM book_members m WHERE m.member_id = g.member_id AND m.book_id = g.book_id)
    FROM (SELECT unnest(@member_ids::text[]) AS member_id, unnest(@book_ids::text[]) AS book_id) g));

-- name: ImportBooksAdd :exec
INSERT INTO import_books (import_id, newest, book_ids, product_ids) VALUES (@import_id, @newest, @book_ids, @product_ids);

-- name: ImportBooksTake :one
-- Takes one of an import's rows, and tells whether it has another.
DELETE FROM import_books b WHERE b.import_id = @import_id AND b.id = (SELECT max(l.id) FROM import_books l WHERE l.import_id = @import_id)
RETURNING b.book_ids, EXISTS (SELECT FROM import_books o WHERE o.import_id = b.import_id AND o.id <> b.id) AS more;

-- name: ImportBooksNewer :one
-- Reports whether another import has a file of orders that is newer than a time.
SELECT EXISTS (SELECT FROM import_books WHERE import_id <> @import_id AND newest > @age::timestamptz);
