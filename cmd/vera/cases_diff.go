package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/archive"
	"vera/internal/display"
	"vera/internal/tree"
)

// diffSide is an archive, or the workspace, which has no hash.
type diffSide struct {
	Name  string `json:"name"`
	Hash  string `json:"hash,omitempty"`
	Cases int    `json:"cases"`
}

type casesDiffOutput struct {
	Old diffSide `json:"old"`
	New diffSide `json:"new"`
	archive.Diff
}

func (a *app) casesDiff() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Compare two archives, and say which scores stay comparable",
		Long: "Compare two archives, or an archive with the workspace's cases if NEW is left out.\n" +
			"A score is comparable only if it is over the very same cases in both.",
		Example: "  vera cases diff v1.tar.gz v2.tar.gz",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			old, before, err := a.readSide(cmd.Context(), args[:1])
			if err != nil {
				return err
			}
			current, after, err := a.readSide(cmd.Context(), args[1:])
			if err != nil {
				return err
			}
			out := casesDiffOutput{old, current, archive.Compare(before, after)}
			return a.result(out, func() error { return a.printf("%s", casesDiffText(out, all)) })
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "list every case and leaf, and not only the first few of each")
	return cmd
}

// readSide reads the one archive in file, or the workspace if there is none.
func (a *app) readSide(ctx context.Context, file []string) (diffSide, []archive.Case, error) {
	if len(file) == 0 {
		s, err := archive.Take(ctx, a.workspace)
		if err != nil {
			return diffSide{}, nil, err
		}
		return diffSide{a.workspace, "", len(s.Cases)}, s.Cases, nil
	}
	bench, err := archive.Read(ctx, file[0])
	if err != nil {
		return diffSide{}, nil, err
	}
	return diffSide{file[0], bench.Hash, len(bench.Cases)}, bench.Cases, nil
}

const fewLines = 20

func casesDiffText(d casesDiffOutput, all bool) string {
	var b strings.Builder
	for i, side := range []diffSide{d.Old, d.New} {
		hash := "the workspace"
		if side.Hash != "" {
			hash = "benchmark " + side.Hash[:12]
		}
		fmt.Fprintf(&b, "%s  %s: %s, %s\n", []string{"old", "new"}[i], side.Name, display.Count(side.Cases, "case"), hash)
	}
	fmt.Fprintf(&b, "%d added, %d removed, %d changed, %d unchanged\n", len(d.Added), len(d.Removed), len(d.Changed), len(d.Unchanged))
	if d.Comparable {
		return b.String() + "\nEvery score stays comparable: the cases are the same.\n"
	}
	section := func(title string, lines []string) {
		if len(lines) > fewLines && !all {
			lines = append(lines[:fewLines:fewLines], fmt.Sprintf("and %d more; see --all", len(lines)-fewLines))
		}
		if len(lines) > 0 {
			writeSection(&b, title, lines...)
		}
	}
	var changed []string
	for _, c := range d.Changed {
		changed = append(changed, c.ID+": "+strings.Join(c.Parts, ", "))
	}
	section("Added", d.Added)
	section("Removed", d.Removed)
	section("Changed", changed)

	b.WriteString("\nThe overall scores are not comparable.\n")
	for _, axis := range tree.Axes {
		var same, other []string
		for _, s := range d.Scores {
			if leaf := display.Line(s.Leaf); s.Axis == axis && s.Comparable {
				same = append(same, fmt.Sprintf("%s (%s)", leaf, display.Count(s.Common, "case")))
			} else if s.Axis == axis {
				other = append(other, fmt.Sprintf("%s (%d old, %d new, %d in common)", leaf, s.Old, s.New, s.Common))
			}
		}
		section(fmt.Sprintf("Comparable by %s: %d of %d", axis, len(same), len(same)+len(other)), same)
		section(fmt.Sprintf("Not comparable by %s: %d of %d", axis, len(other), len(same)+len(other)), other)
	}
	if len(d.Unchanged) == 0 {
		return b.String() + "\nThey have no case in common, so no two runs of them can be compared.\n"
	}
	fmt.Fprintf(&b, "\nTwo runs can be compared on the %s in common, which --json lists as \"unchanged\".\n", display.Count(len(d.Unchanged), "case"))
	return b.String()
}
