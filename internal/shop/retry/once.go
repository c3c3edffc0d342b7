package retry

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"math"
	"unicode/utf8"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// A reason must have a length within these bounds, in characters.
const (
	minReason = 10
	maxReason = 300
)

// Once carries out an admin's request at most once for its idempotency key, and audits it under
// the action's name. It calls apply with the checked and trimmed request, and apply returns the
// result and the audit entry's detail. Once stores the result as JSON, and gives it back unchanged
// to a repeat of the request.
// A refusal does not use up the key.
func Once[T any](ctx context.Context, tx postgres.Tx, action string, r Request, apply func(Request) (result T, detail any, err error)) (T, error) {
	var none T
	r, err := r.clean()
	if err != nil {
		return none, err
	}
	// The digest tells a repeat from another request under the same idempotency key. It leaves the
	// actor out, since a script may repeat its request after its API key has been replaced.
	encoded, err := json.Marshal([]any{action, r.ID, r.ExpectedVersion, r.Reason})
	if err != nil {
		return none, err
	}
	digest := sha256.Sum256(encoded)

	if err := tx.Lock(ctx, postgres.IdempotencyLock(r.IdempotencyKey)); err != nil {
		return none, err
	}
	switch first, err := tx.IdempotencyKeyGet(ctx, r.IdempotencyKey); {
	case postgres.NoRows(err):
	case err != nil:
		return none, err
	case !bytes.Equal(first.Request, digest[:]):
		return none, fault.New(fault.IdempotencyKeyReused, "idempotencyKey", "this idempotencyKey was used for a different request; choose a new one")
	default:
		var result T
		err := json.Unmarshal(first.Result, &result)
		return result, err
	}

	result, detail, err := apply(r)
	if err != nil {
		return none, err
	}
	encoded, err = json.Marshal(result)
	if err != nil {
		return none, err
	}
	if err := tx.IdempotencyKeyInsert(ctx, dbgen.IdempotencyKeyInsertParams{Key: r.IdempotencyKey, Request: digest[:], Result: encoded}); err != nil {
		return none, err
	}
	return result, audit.Record(ctx, tx, audit.Change{Actor: r.Actor, Action: action, TargetID: r.target(), Reason: r.Reason, Detail: detail})
}

func (r Request) clean() (_ Request, err error) {
	r.Reason, err = field.Text("reason", r.Reason, math.MaxInt)
	if err != nil {
		return r, err
	}
	if n := utf8.RuneCountInString(r.Reason); n < minReason || n > maxReason {
		return r, fault.New(fault.Invalid, "reason", "reason must have %d to %d characters, not %d", minReason, maxReason, n)
	}
	r.IdempotencyKey, err = field.ID("idempotencyKey", r.IdempotencyKey)
	if err != nil {
		return r, fault.New(fault.Invalid, "idempotencyKey", "%v", err)
	}
	return r, nil
}
