package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/archive"
	"vera/internal/display"
)

func (a *app) freezeCommand() *cobra.Command {
	var o archive.Options
	cmd := &cobra.Command{
		Use:   "freeze FILE",
		Short: "Write the benchmark as one archive, with a manifest and a data card",
		Long: "Write the workspace's proven cases, less the rejected, as one gzipped tar file for `vera execute --bench`.\n" +
			"The same cases, papers and approvals give the same bytes. No file but another Vera archive is replaced.",
		Example: "  vera freeze benchmark.tar.gz",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Workspace, o.File = a.workspace, args[0]
			sum, err := archive.Freeze(cmd.Context(), o)
			if err != nil {
				return err
			}
			if sum.Rejected > 0 {
				a.warn("left out: %s", display.Count(sum.Rejected, "rejected case"))
			}
			if sum.Outdated > 0 {
				fate := "frozen as unreviewed"
				if o.Approved {
					fate = "left out"
				}
				a.warn("%s: %s with an outdated approval; see `vera cases reviews`", fate, display.Count(sum.Outdated, "case"))
			}
			if sum.ByHand > 0 {
				a.warn("frozen, and named on the data card: %s that no compile chose, and that may be copies", display.Count(sum.ByHand, "case"))
			}
			if slices.Contains([]string{".zip", ".zst", ".xz", ".bz2", ".7z"}, strings.ToLower(filepath.Ext(o.File))) {
				a.warn("%s is a gzipped tar file, despite its name", o.File)
			}
			return a.result(sum, func() error {
				return a.printf("%s: %s, %d approved\nbenchmark %s\n", sum.File, display.Count(sum.Cases, "case"), sum.Approved, sum.Hash)
			})
		},
	}
	cmd.Flags().BoolVar(&o.Approved, "approved", false, "freeze only the cases that are approved as they stand")
	return cmd
}
