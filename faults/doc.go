// Package faults holds the tests that run real shelfrank processes, on a PostgreSQL and a Redis of
// their own, and break them. `make test` runs a short round, and `make faults` a long one.
package faults
