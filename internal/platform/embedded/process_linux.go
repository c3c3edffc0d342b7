package embedded

import "syscall"

// executable names this program, even after its file was replaced or deleted.
func executable() (string, error) { return "/proc/self/exe", nil }

// stopWithParent stops the child if its supervisor is killed.
func stopWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = stopSignal }
