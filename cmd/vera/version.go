package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/runs"
)

type versionOutput struct {
	// Version is the one that runs and receipts record.
	Version string `json:"version"`
	// Commit is empty if Go did not stamp the build, as with `go run`.
	Commit   string          `json:"commit"`
	Go       string          `json:"go"`
	Platform string          `json:"platform"`
	Formats  []formatVersion `json:"formats"`
}

// formatVersion names a stored format. Vera reads it in each version from 1 to Newest.
type formatVersion struct {
	Name   string `json:"name"`
	Newest int    `json:"newest"`
}

// readFormats is held to the readers by TestALaterFormatIsRefused.
var readFormats = []formatVersion{
	{"store", 1}, {"case", 1}, {"benchmark", 1}, {"reviews", 1}, {"server", 1}, {"run", 1}, {"receipt", 1}, {"archive", 1},
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the formats that it reads",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.printVersion() },
	}
}

func (a *app) printVersion() error {
	v := versionOutput{Version: runs.Version(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Formats: readFormats}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, s := range build.Settings {
			if s.Key == "vcs.revision" {
				v.Commit = s.Value
			}
		}
	}
	return a.result(v, func() error {
		var reads []string
		for _, f := range v.Formats {
			reads = append(reads, fmt.Sprintf("%s %d", f.Name, f.Newest))
		}
		return a.printf("vera %s\ncommit   %s\nbuilt    by %s for %s\nformats  %s\n",
			v.Version, cmp.Or(v.Commit, "not recorded"), v.Go, v.Platform, strings.Join(reads, ", "))
	})
}
