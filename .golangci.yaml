version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - unconvert
  settings:
    misspell:
      # Spanish and Italian headings of exports.
      ignore-rules: [producto, preventivo]
    staticcheck:
      dot-import-whitelist:
        - github.com/shelfrank/shelfrank/internal/testenv
    # Imports point one way: cmd → app → graph, jobs → domains → shop → platform.
    # Among the domains, ingest → store ← derive ← serve.
    depguard:
      rules:
        domains:
          files:
            - "**/internal/**"
            - "!**/internal/app/**"
            - "!**/internal/testenv/**"
            - "!$test"
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/app, desc: "app wires domains, not the other way round"}
            - {pkg: github.com/shelfrank/shelfrank/graph, desc: "resolvers call domains, not the other way round"}
            - {pkg: github.com/shelfrank/shelfrank/jobs, desc: "workers call domains, not the other way round"}
        adapters:
          files: ["**/graph/**", "**/jobs/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/app, desc: "app wires resolvers and workers"}
            - {pkg: github.com/shelfrank/shelfrank/db/dbgen, desc: "resolvers and workers hold no SQL"}
        platform:
          files: ["**/internal/platform/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/shop, desc: "platform knows nothing of shops"}
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/, desc: "platform knows nothing of shops"}
            - {pkg: github.com/shelfrank/shelfrank/internal/store/, desc: "platform knows nothing of shops"}
            - {pkg: github.com/shelfrank/shelfrank/internal/derive/, desc: "platform knows nothing of shops"}
            - {pkg: github.com/shelfrank/shelfrank/internal/serve/, desc: "platform knows nothing of shops"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "platform knows nothing of shops"}
        shop:
          files: ["**/internal/shop/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/, desc: "every stage builds on shop"}
            - {pkg: github.com/shelfrank/shelfrank/internal/store/, desc: "every stage builds on shop"}
            - {pkg: github.com/shelfrank/shelfrank/internal/derive/, desc: "every stage builds on shop"}
            - {pkg: github.com/shelfrank/shelfrank/internal/serve/, desc: "every stage builds on shop"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "every stage builds on shop"}
        store:
          files: ["**/internal/store/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/, desc: "the store knows neither its writers nor its readers"}
            - {pkg: github.com/shelfrank/shelfrank/internal/derive/, desc: "the store knows neither its writers nor its readers"}
            - {pkg: github.com/shelfrank/shelfrank/internal/serve/, desc: "the store knows neither its writers nor its readers"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "the store knows neither its writers nor its readers"}
        ingest:
          files: ["**/internal/ingest/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/derive/, desc: "the ways in only write to the store"}
            - {pkg: github.com/shelfrank/shelfrank/internal/serve/, desc: "the ways in only write to the store"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "the ways in only write to the store"}
        derive:
          files: ["**/internal/derive/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/, desc: "what is derived only reads the store"}
            - {pkg: github.com/shelfrank/shelfrank/internal/serve/, desc: "what is derived only reads the store"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "what is derived only reads the store"}
        serve:
          files: ["**/internal/serve/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/, desc: "what is served reads the store and what is derived"}
            - {pkg: github.com/shelfrank/shelfrank/internal/web/, desc: "what is served reads the store and what is derived"}
        connectors:
          files: ["**/internal/ingest/source/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/ingest/importer, desc: "what files and stores share is in ingest/value"}
        pure:
          files: ["**/internal/derive/score/**", "**/internal/derive/span/**", "**/internal/ingest/value/**", "**/internal/serve/preview/watermark/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/platform/postgres, desc: "this package is pure"}
            - {pkg: github.com/shelfrank/shelfrank/db, desc: "this package is pure"}
            - {pkg: github.com/jackc/pgx, desc: "this package is pure"}
            - {pkg: github.com/redis, desc: "this package is pure"}
            - {pkg: github.com/riverqueue, desc: "this package is pure"}
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
