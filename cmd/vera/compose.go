package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/compose"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/taxonomy"
)

func (a *app) composeCommand() *cobra.Command {
	var o compose.Options
	var author taxonomy.Options
	var paper string
	cmd := &cobra.Command{
		Use:   "compose",
		Short: "Cross the taxonomy's leaves into goals",
		Long:  "Cross the taxonomy's leaves into goals. A model author also proposes scenarios for them, one risk at a time.",
		Example: "  vera taxonomy update && vera compose\n" +
			"  vera compose --model qwen3 --base-url http://localhost:8080/v1 --reauthor --dry-run",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(positive(cmd, "jobs"), a.author(&author)); err != nil {
				return err
			}
			var err error
			if o.Paper, err = a.describePaper(cmd, paper); err != nil {
				return err
			}
			m := a.meter("compose")
			o.Workspace, o.Progress = a.workspace, m.update
			sameAuthor(&o, author)
			sum, err := compose.Run(cmd.Context(), o)
			m.close()
			if err != nil {
				a.sayWhatGoalsCost(sum)
				return err
			}
			return cmp.Or(a.result(sum, func() error { return a.printf("%s", composeText(sum)) }), a.composeFailures(sum))
		},
	}
	flags, shared := cmd.Flags(), &pflag.FlagSet{}
	taxonomyFlags(shared, &author)
	flags.AddFlag(shared.Lookup("max-cost"))
	flags.BoolVar(&author.Reauthor, "reauthor", false, "change the author of the goals to --model, or without one to the rules")
	flags.StringVar(&paper, fromPaperFlag, "", "count only the goals with a leaf of the paper with this `id`")
	flags.BoolVar(&o.DryRun, "dry-run", false, "count the goals, and say what the model would be asked and cost; store nothing")
	flags.BoolVar(&o.Retry, "retry", false, "ask again about the risks for which the model gave nothing usable")
	flags.IntVar(&author.Jobs, "jobs", 0, "risks that the model is asked about at once (default 4)")
	return cmd
}

// sameAuthor gives compose the author that the flags have set for the taxonomy.
func sameAuthor(o *compose.Options, from taxonomy.Options) {
	o.Model, o.Reauthor, o.Endpoint, o.Jobs, o.MaxCost = from.Model, from.Reauthor, from.Endpoint, from.Jobs, from.MaxCost
}

func composeText(s compose.Summary) string {
	funnel := func(label, noun string, f compose.Funnel) string {
		return fmt.Sprintf("%s: %d kept of %s, %d rejected\n%s", label, f.Kept, display.Count(f.Candidates, noun), f.Candidates-f.Kept, reasons(f.Rejected))
	}
	text, m := funnel("goals", "candidate", s.Funnel), s.Model
	if s.Paper != nil {
		text = funnel("goals with a leaf of the paper's", "candidate", s.Funnel) + paperLeavesText(s.Paper)
	}
	if s.DryRun {
		text = "dry run, nothing is stored: " + text
	}
	switch {
	case m == nil:
	case s.DryRun:
		text += fmt.Sprintf("%s would be asked about %s: %s\nA reply that needs repair takes up to two more calls.\n",
			s.Author, display.Count(len(m.Unanswered), "risk"), usageText(m.Usage))
	default:
		text += funnel("scenarios by "+s.Author, "proposal", m.Funnel)
		if len(m.FaultyReplies) > 0 {
			text += "replies that could not be used:\n" + reasons(m.FaultyReplies)
		}
		text += "model: " + usageText(m.Usage) + "\n"
	}
	return text
}

func (a *app) sayWhatGoalsCost(s compose.Summary) {
	if s.Model != nil && s.ModelCalls+s.Model.Usage.Lost > 0 {
		a.warn("model, for goals: %s; %s kept", usageText(s.Model.Usage), display.Count(s.Model.Kept, "scenario"))
	}
}

// composeFailures names the risks that the model has not dealt with, and returns the error for them all, or nil.
func (a *app) composeFailures(s compose.Summary) error {
	m := s.Model
	if m == nil || s.DryRun || len(m.Failures)+len(m.Unanswered) == 0 {
		return nil
	}
	named := m.Failures
	if m.Stopped == "" {
		named = slices.Concat(named, m.Unanswered)
	}
	for _, f := range named[:min(len(named), shown)] {
		a.warn("%s: %s", f.ID, f.Reason)
	}
	if len(named) > shown {
		a.warn("and %d more, which --json lists", len(named)-shown)
	}
	if len(m.Unanswered) == 0 {
		return problem.Partial("the model gave no usable scenario for %d of %s", len(m.Failures), display.Count(m.Risks, "risk")).
			Cure("all other goals are composed; ask again with `vera compose --retry`")
	}
	return problem.Partial("the model has yet to answer for %d of %s: %s", len(m.Unanswered), display.Count(m.Risks, "risk"), cmp.Or(m.Stopped, m.Unanswered[0].Reason)).
		Cure("%s. All other goals are composed, and `vera compose --reauthor` does without a model", cmp.Or(m.Cure, "the same command asks again"))
}
