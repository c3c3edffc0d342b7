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

// cacheKey holds the time as well, since a database that is restored from a backup gives out its
// last IDs again.
func (v version) cacheKey(kind Kind, digest string) string {
	return fmt.Sprintf("%s:%s:%s-%d", kind, digest, v, v.FinishedAt.UnixMicro())
}

// digestOf stands for a subject in Redis, which so never holds a member's ID.
func digestOf(sh *shop.Shop, kind Kind, id string) string {
	sum := sha256.Sum256([]byte(sh.UID + "\x00" + string(kind) + "\x00" + id))
	return fmt.Sprintf("%x", sum[:16])
}
