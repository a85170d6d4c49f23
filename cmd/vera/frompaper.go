package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/problem"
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
