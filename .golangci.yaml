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
    staticcheck:
      dot-import-whitelist:
        - github.com/shelfrank/shelfrank/internal/testenv
    # Imports point one way: cmd → app → graph, jobs → domains → postgres, generated queries, fault.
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
        pure:
          files: ["**/internal/derive/score/**", "**/internal/serve/preview/watermark/**", "!$test"]
          deny:
            - {pkg: github.com/shelfrank/shelfrank/internal/platform/postgres, desc: "this package is pure"}
            - {pkg: github.com/shelfrank/shelfrank/db/dbgen, desc: "this package is pure"}
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
