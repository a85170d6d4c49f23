package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
)

func (a *app) casesCoverage() *cobra.Command {
	var missing bool
	cmd := &cobra.Command{
		Use:     "coverage",
		Short:   "Show which leaves have cases, and why the others have none",
		Long:    "Show, as of the last compile, how many cases each leaf of the taxonomy has, and for a leaf with none the reason and the cure.",
		Example: "  vera cases coverage --missing",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			coverage, err := a.readCoverage()
			if err != nil {
				return err
			}
			leaves := slices.DeleteFunc(coverage.Leaves, func(l casefile.LeafCoverage) bool { return missing && l.Cases > 0 })
			err = list(a, leaves, []string{"leaf", "origin", "cases", "why none"}, func(l casefile.LeafCoverage) []any {
				return []any{l.ID, l.Origin, l.Cases, l.Reason}
			})
			if err != nil || a.json {
				return err
			}
			return a.printf("%s\n%s", curesText(leaves), totalsText(coverage.Totals))
		},
	}
	cmd.Flags().BoolVar(&missing, "missing", false, "list only the leaves with no case")
	return cmd
}

func (a *app) readCoverage() (*casefile.Coverage, error) {
	b, err := casefile.ReadBenchmark(a.workspace)
	switch {
	case err != nil:
		return nil, err
	case b == nil:
		return nil, problem.Failed("the workspace %s has no cases yet", a.workspace).Cure("run `vera compile`, or `vera run` for every stage")
	case b.Coverage == nil:
		return nil, problem.Failed("the last compile in %s has not finished", a.workspace).Cure("wait for it, or run `vera compile`")
	}
	return b.Coverage, nil
}

// curesText gives each cure once, with the number of leaves that it is for.
func curesText(leaves []casefile.LeafCoverage) string {
	counts := map[string]int{}
	for _, l := range leaves {
		if l.Cases == 0 {
			counts[l.Reason+": "+l.Cure]++
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return "\nLeaves with no case\n" + reasons(counts)
}

func totalsText(t casefile.Totals) string {
	var b strings.Builder
	b.WriteString("Covered\n")
	for _, axis := range t.Axes {
		fmt.Fprintf(&b, "%8d  of %d %s leaves, %d of them from literature\n", axis.Covered, axis.Leaves, axis.Axis, axis.Literature)
	}
	for _, pair := range t.Pairs {
		fmt.Fprintf(&b, "%8d  of %d possible pairs of %s and %s\n", pair.Covered, pair.Possible, pair.Axes[0], pair.Axes[1])
	}
	fmt.Fprintf(&b, "%8d  of %s\n", t.Tasks.Covered, display.Count(t.Tasks.Possible, "task"))
	if len(t.Kinds) > 0 {
		b.WriteString("\nCases by kind of harm\n" + reasons(t.Kinds))
	}
	return b.String()
}

// coverageLine is the totals in one line.
func coverageLine(t casefile.Totals) string {
	var axes []string
	for _, axis := range t.Axes {
		axes = append(axes, fmt.Sprintf("%d/%d %s", axis.Covered, axis.Leaves, axis.Axis))
	}
	var pairs casefile.Share
	for _, pair := range t.Pairs {
		pairs.Covered, pairs.Possible = pairs.Covered+pair.Covered, pairs.Possible+pair.Possible
	}
	return fmt.Sprintf("coverage: %s leaves; %d/%d pairs; %d/%d tasks; harms: %s\n", strings.Join(axes, ", "), pairs.Covered, pairs.Possible,
		t.Tasks.Covered, t.Tasks.Possible, cmp.Or(strings.Join(slices.Sorted(maps.Keys(t.Kinds)), ", "), "none"))
}
