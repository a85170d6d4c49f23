package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/report/page"
	"vera/internal/runs"
	"vera/internal/store"
)

func checkPageFlags(cmd *cobra.Command, html string, quotes bool) error {
	if html == "" && (quotes || cmd.Flags().Changed("html")) {
		return problem.Usage("the page has no file").Cure("give one, as in --html report.html")
	}
	return nil
}

// writePage opens the workspace's store only for quotes, so that a report does not otherwise need its lock.
func (a *app) writePage(ctx context.Context, path string, run *runs.View, r *report.Report, quotes bool) error {
	papers := map[string][]page.Paper{}
	for _, spec := range run.Specs {
		for _, id := range spec.Leaves() {
			if _, listed := papers[id]; !listed {
				papers[id] = citationsOf(run.Lineage.Leaf(id))
			}
		}
	}
	if quotes {
		_, err := store.View(a.workspace, func(s *store.Store) (_ bool, err error) {
			for _, citations := range papers {
				if err := quote(s, citations); err != nil {
					return false, err
				}
			}
			return true, nil
		})
		if err != nil {
			return err
		}
	}
	var leftOut int
	err := a.writeFile(path, func(w io.Writer) (err error) {
		leftOut, err = page.Write(ctx, w, run, r, papers, page.MostEvidence)
		return err
	})
	if err == nil && leftOut > 0 {
		a.warn("the page is full, and lacks the evidence of %d of %s; see one with `vera episodes %s ID`",
			leftOut, display.Count(len(run.Results), "episode"), run.Name)
	}
	if err == nil && path != "-" {
		a.warn("wrote %s", path)
	}
	return err
}
