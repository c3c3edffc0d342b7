package statistics

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// version is a completed run.
type version struct {
	ID         int64
	BaseDate   calendar.Date
	FinishedAt time.Time
}

func (v version) String() string { return fmt.Sprintf("%s.%d", v.BaseDate, v.ID) }

// cacheKey includes the time at which the run finished. A database restored from a backup reuses run IDs, and would
// otherwise find the entries of another run.
func (v version) cacheKey(kind Kind, digest string) string {
	return fmt.Sprintf("%s:%s:%s-%d", kind, digest, v, v.FinishedAt.UnixMicro())
}

// digestOf returns the hash that names a member or brand in Redis keys, so that Redis never holds a member's ID.
func digestOf(sh *shop.Shop, kind Kind, id string) string {
	sum := sha256.Sum256([]byte(sh.UID + "\x00" + string(kind) + "\x00" + id))
	return fmt.Sprintf("%x", sum[:16])
}
