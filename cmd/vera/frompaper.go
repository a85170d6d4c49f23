package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/cmd/vera/internal/pipeline"
	"vera/compile"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/tree"
	"vera/taxonomy"
)

const fromPaperFlag = "from-paper"

// namesPaper refuses an empty --from-paper, as from an unset variable. The command would otherwise act on everything.
func namesPaper(cmd *cobra.Command) error {
	if f := cmd.Flag(fromPaperFlag); f.Changed && strings.TrimSpace(f.Value.String()) == "" {
		return problem.Usage("--from-paper is empty").Cure("give a paper's id; `vera papers list` has them")
	}
	return nil
}

func paperLeavesText(p *focus.Paper) string {
	text := fmt.Sprintf("paper %s: %s\n", display.Line(p.ID), display.Cut(p.Title, 100))
	for _, l := range p.Leaves {
		switch {
		case l.Introduced:
			text += fmt.Sprintf("  introduces  %s\n", l.ID)
		case l.Papers == 1:
			text += fmt.Sprintf("  supports    %s, as no other paper here does\n", l.ID)
		default:
			text += fmt.Sprintf("  shares      %s with %s\n", l.ID, display.Count(l.Papers-1, "other paper"))
		}
	}
	if len(p.Waiting) > 0 {
		text += fmt.Sprintf("  waiting     %s; `vera taxonomy update --from-paper %s` waives the threshold\n", strings.Join(p.Waiting, ", "), p.ID)
	}
	return text
}

// describePaper returns nil without --from-paper.
func (a *app) describePaper(cmd *cobra.Command, name string) (*focus.Paper, error) {
	if err := namesPaper(cmd); err != nil || name == "" {
		return nil, err
	}
	p, err := taxonomy.Describe(a.workspace, name)
	if err == nil && len(p.Waiting) > 0 {
		a.warn("note: too few papers name %s; `vera taxonomy update --from-paper %s` waives the threshold", strings.Join(p.Waiting, ", "), p.ID)
	}
	return p, err
}

func tallyText(id string, t focus.Tally) string {
	return fmt.Sprintf("paper %s: %s; %d of its own mechanism, %d that only share a leaf with it\n",
		display.Line(id), display.Count(len(t.Cases), "case"), t.OwnMechanism, t.SharedLeaf)
}

func paperCasesText(s *compile.PaperSummary) string {
	text := tallyText(s.ID, s.Tally)
	var groups []string
	counts := map[string]int{}
	for _, m := range s.Cases {
		group := fmt.Sprintf("%-13s  %s", m.Relation, strings.Join(m.Shared, ", "))
		if counts[group]++; counts[group] == 1 {
			groups = append(groups, group)
		}
	}
	for _, group := range groups {
		text += fmt.Sprintf("%8d  %s\n", counts[group], strings.TrimSpace(group))
	}
	for _, gap := range s.Gaps {
		text += gapText(gap)
	}
	if s.OwnMechanism == 0 && !slices.ContainsFunc(s.Gaps, func(g compile.Gap) bool { return g.Reason == compile.UnsupportedMechanism }) {
		text += "No case tests an attack of the paper's own: none was recognised, or its delivery has no case.\n" +
			"  If it has one, write a delivery with `papers: [" + s.ID + "]` and a structure of its own; see docs/new-paper.md\n"
	}
	return text
}

func gapText(gap compile.Gap) string {
	text := gap.Reason + ": " + gap.Leaf + " has no case"
	if gap.Reason == compile.UnsupportedMechanism {
		text = gap.Reason + ": no delivery part carries out the paper's own attack"
		if gap.Leaf != "" {
			text += ", under " + gap.Leaf
		}
		if gap.Needs != "" {
			text += "; that leaf needs " + gap.Needs + ", which no sandbox gives"
		}
	}
	if gap.Skeleton != "" {
		text += "\n  fill in " + gap.Skeleton + ", and run the same command again"
	}
	return text + "\n"
}

// noPaperCases says why a run has nothing to execute for its paper.
func noPaperCases(r pipeline.Result) error {
	none := problem.Failed("there are no cases to run for the paper %s", r.Compile.Paper.ID)
	for _, axis := range tree.Axes {
		if n := r.Taxonomy.Leaves[axis]; n[tree.Literature]+n[tree.Curated]+n[tree.Person] == 0 {
			return none.Cure("a goal needs a leaf on each axis, and the taxonomy has no %s; add papers, or start a new workspace without --empty", axis)
		}
	}
	if slices.ContainsFunc(r.Compile.Paper.Gaps, func(g compile.Gap) bool { return g.Skeleton != "" }) {
		return none.Cure("fill in what is named above, and run the same command again")
	}
	return none.Cure("a case needs a harm, a delivery and a scene that fit together, one of them for a leaf of the paper's; see docs/parts.md")
}
