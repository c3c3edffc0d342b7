version: "2"
sql:
  - engine: postgresql
    schema: db/migrations
    queries: db/queries
    gen:
      go:
        package: dbgen
        out: db/dbgen
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        omit_sqlc_version: true
        query_parameter_limit: 2
        initialisms: [id, uid, url]
        overrides:
          - db_type: date
            go_type: github.com/shelfrank/shelfrank/internal/platform/calendar.Date
          - db_type: date
            nullable: true
            go_type: {import: github.com/shelfrank/shelfrank/internal/platform/calendar, type: Date, pointer: true}
          - db_type: timestamptz
            go_type: time.Time
          - db_type: timestamptz
            nullable: true
            go_type: {import: time, type: Time, pointer: true}
