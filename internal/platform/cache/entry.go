package cache

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
)

// encode returns an entry: a checksum of the key and the JSON, a space, and the JSON. Without the checksum, a stray
// "null", or an entry copied from another key, would decode as a valid value.

func encode(key string, value any) (string, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return checksum(key, string(text)) + " " + string(text), nil
}

func decode[V any](key, entry string) (value V, ok bool) {
	sum, text, _ := strings.Cut(entry, " ")
	ok = sum == checksum(key, text) && json.Unmarshal([]byte(text), &value) == nil
	return value, ok
}

func checksum(key, text string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(key+text)))
}
