// Package fault holds the errors that users may see. Any other error is logged and masked.
package fault

import (
	"errors"
	"fmt"
)

// Code is the kind of a refusal.
type Code string

// The codes that a mutation reports as user errors.
const (
	Invalid              Code = "INVALID"
	NotFound             Code = "NOT_FOUND"
	WrongState           Code = "WRONG_STATE"
	StaleVersion         Code = "STALE_VERSION"
	IdempotencyKeyReused Code = "IDEMPOTENCY_KEY_REUSED"
	LimitExceeded        Code = "LIMIT_EXCEEDED"
)

// The codes that fail a request.
const (
	Unauthenticated Code = "UNAUTHENTICATED"
	Forbidden       Code = "FORBIDDEN"
	RateLimited     Code = "RATE_LIMITED"
	// Busy says that the shop has used up its share of the server for the moment.
	Busy Code = "BUSY"
)

// Error is a refusal whose message is safe to show.
type Error struct {
	Code    Code
	Message string
	// Field names the argument at fault, if one is.
	Field string
	// Index is the position in a list argument, if the refusal is of one item.
	Index *int
}

func (e *Error) Error() string { return e.Message }

// New returns a refusal. The field may be empty.
func New(code Code, field, format string, args ...any) *Error {
	return &Error{Code: code, Field: field, Message: fmt.Sprintf(format, args...)}
}

// At returns a copy of e that refers to an item of a list.
func (e *Error) At(index int) *Error {
	at := *e
	at.Index = &index
	return &at
}

// As returns the refusal in err's chain, or nil.
func As(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// Is reports whether err is a refusal with the code.
func Is(err error, code Code) bool {
	e := As(err)
	return e != nil && e.Code == code
}
