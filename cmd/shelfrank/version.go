package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker for an archive. Otherwise Go records the module's version.
var version string

type versionCmd struct{}

func (*versionCmd) Run() error {
	var module string
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Version
	}
	_, err := fmt.Printf("shelfrank %s %s %s/%s\n", cmp.Or(version, module, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
