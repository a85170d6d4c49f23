package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

// logRow is an operation with its place in the log and the version that it went into.
type logRow struct {
	Seq     int    `json:"seq"`
	Version string `json:"version"`
	store.Op
}

func (a *app) taxonomyLogCommand() *cobra.Command {
	var versions bool
	cmd := &cobra.Command{
		Use:     "log [ID]",
		Short:   "List the operations that built the taxonomy, or those on one node, oldest first",
		Example: "  vera taxonomy log attack.hidden-text\n  vera taxonomy log --versions",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if versions && len(args) > 0 {
				return problem.Usage("--versions takes no node").Cure("leave out one of the two")
			}
			h, err := a.history()
			if err != nil {
				return err
			}
			if versions {
				return a.showVersions(h)
			}
			return a.showLog(h, strings.Join(args, ""))
		},
	}
	cmd.Flags().BoolVar(&versions, "versions", false, "list the versions, each with the length of the log up to it")
	return cmd
}

type versionRow struct {
	Version string `json:"version"`
	Ops     int    `json:"ops"`
	// By is the author of its last operation.
	By string `json:"by"`
}

func (a *app) showVersions(h tree.History) error {
	var rows []versionRow
	for _, v := range h.Head.Versions {
		row := versionRow{Version: v.Hash, Ops: v.Ops}
		if v.Ops > 0 {
			row.By = h.Log[v.Ops-1].Author
		}
		rows = append(rows, row)
	}
	return list(a, rows, []string{"version", "operations", "by"}, func(v versionRow) []any { return []any{v.Version, v.Ops, v.By} })
}

func (a *app) showLog(h tree.History, id string) error {
	var rows []logRow
	for _, v := range h.Head.Versions {
		for i := len(rows); i < v.Ops; i++ {
			rows = append(rows, logRow{i + 1, v.Hash, h.Log[i]})
		}
	}
	if id != "" {
		rows = slices.DeleteFunc(rows, func(r logRow) bool { return r.ID != id && r.Into != id && !strings.HasPrefix(r.ID, id+".") })
		if _, err := resolveNode(h.Tree, id); len(rows) == 0 && err != nil {
			return err
		}
	}
	return list(a, rows, []string{"seq", "version", "op", "id", "author", "grounds"}, func(r logRow) []any {
		return []any{r.Seq, r.Version[:8], r.Kind, r.ID, r.Author, groundsText(r.Op)}
	})
}

func groundsText(op store.Op) string {
	var parts []string
	if op.Into != "" {
		parts = append(parts, "into "+op.Into)
	}
	if c := op.Cite; c != nil {
		parts = append(parts, fmt.Sprintf("%s bytes %d-%d", c.Paper, c.Start, c.End))
	}
	if op.Kind == tree.Revert {
		parts = append(parts, fmt.Sprintf("back to the result of %s", display.Count(op.To, "operation")))
	}
	if op.Withdraw {
		parts = append(parts, "support withdrawn")
	}
	if op.Curated {
		parts = append(parts, "curated")
	}
	return strings.Join(parts, ", ")
}
