package embedded

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	maxLogSize  = 8 << 20
	maxLogQuote = 1500
)

// openLog opens a server's log for appending, after setting aside one that has grown large.
func openLog(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogSize {
		if err := os.Rename(path, path+".old"); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_RDWR|os.O_APPEND, 0o600)
}

func logSize(log *os.File) int64 {
	info, err := log.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// logTail returns the end of what was logged after the offset.
func logTail(log *os.File, offset int64) string {
	offset = max(offset, logSize(log)-maxLogQuote)
	text, _ := io.ReadAll(io.NewSectionReader(log, offset, maxLogQuote))
	return strings.TrimSpace(string(text))
}
