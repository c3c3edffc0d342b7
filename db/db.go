// Package db holds the database's schema.
package db

import "embed"

// Migrations are the goose migrations, in the folder "migrations". A released one is never edited.
//
//go:embed migrations/*.sql
var Migrations embed.FS
