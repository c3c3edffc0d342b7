package shop

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"golang.org/x/text/cases"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Guest is all that is kept of a buyer who is no member: a digest of their key and of a day, under
// the shop's secret. So it is another on the next day, and in another shop. Zero stands for none.
type Guest int64

// Guest returns who a key, such as an e-mail address, is on a day. A blank key is nobody.
// Stored digests depend on this: it may never change.
func (s *Shop) Guest(key string, day calendar.Date) Guest {
	key = strings.TrimSpace(key)
	if key == "" {
		return 0
	}
	message := binary.BigEndian.AppendUint32(nil, uint32(day))
	message = append(message, cases.Fold().String(key)...)
	mac := hmac.New(sha256.New, s.guestSecret[:])
	mac.Write(message)
	return Guest(binary.BigEndian.Uint64(mac.Sum(nil)) | 1)
}
