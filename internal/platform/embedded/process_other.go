//go:build !linux

package embedded

import (
	"os"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

// stopWithParent does nothing outside Linux. The child of a killed supervisor runs until the next supervisor takes
// over.
func stopWithParent(*syscall.SysProcAttr) {}
