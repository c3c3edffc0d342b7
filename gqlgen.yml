schema:
  - graph/*.graphqls

exec:
  layout: follow-schema
  dir: graph/generated
  package: generated

model:
  filename: graph/model/models_gen.go
  package: model

resolver:
  layout: follow-schema
  dir: graph
  package: graph
  filename_template: "{name}.resolvers.go"
  omit_template_comment: true

skip_mod_tidy: true
skip_validation: true
omit_gqlgen_version_in_file_notice: true
omit_root_models: true

# A type of graph/model with a schema type's name is that type. A field that it lacks gets a resolver.
autobind:
  - github.com/shelfrank/shelfrank/graph/model

models:
  ID:
    model: [github.com/99designs/gqlgen/graphql.ID, github.com/shelfrank/shelfrank/graph/model.RowID]
  Int:
    model: [github.com/shelfrank/shelfrank/graph/model.Int, github.com/99designs/gqlgen/graphql.Int32]
  Int64:
    model: github.com/99designs/gqlgen/graphql.Int64
  Date:
    model: github.com/shelfrank/shelfrank/graph/model.Date
  DateTime:
    model: [github.com/shelfrank/shelfrank/graph/model.DateTime, github.com/shelfrank/shelfrank/graph/model.Unparsed]
  Decimal:
    model: github.com/shelfrank/shelfrank/graph/model.Unparsed
  JSON:
    model: github.com/shelfrank/shelfrank/graph/model.JSON

  UserError:
    model: github.com/shelfrank/shelfrank/internal/fault.Error
    fields:
      field: {resolver: true}
  UserErrorCode:
    model: github.com/shelfrank/shelfrank/internal/fault.Code

  AuditEntry:
    model: github.com/shelfrank/shelfrank/internal/audit.Entry
  ManualRetry:
    model: github.com/shelfrank/shelfrank/internal/retry.Manual
  OutboxAttempt:
    model: github.com/shelfrank/shelfrank/internal/outbox.Attempt
  OutboxState:
    model: github.com/shelfrank/shelfrank/internal/outbox.State
  Topic:
    model: github.com/shelfrank/shelfrank/internal/outbox.Topic
  Webhook:
    model: github.com/shelfrank/shelfrank/internal/outbox.Webhook

  ImageState:
    model: github.com/shelfrank/shelfrank/internal/preview.State

  Brand:
    model: github.com/shelfrank/shelfrank/internal/catalog.Label
  Category:
    model: github.com/shelfrank/shelfrank/internal/catalog.Label
  EventInput:
    model: github.com/shelfrank/shelfrank/internal/activity.Input
  EventType:
    model: github.com/shelfrank/shelfrank/internal/activity.Type
