package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/internal/config"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/tree"
	"vera/taxonomy"
)

func (a *app) taxonomyUpdateCommand() *cobra.Command {
	var o taxonomy.Options
	cmd := &cobra.Command{
		Use:   "update",
		Short: "Learn from the workspace's papers",
		Example: "  vera ingest papers.jsonl && vera taxonomy update --empty\n" +
			"  vera taxonomy update --model qwen3 --base-url http://localhost:8080/v1 --dry-run",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(positive(cmd, "min-support", "jobs"), namesPaper(cmd), a.author(&o)); err != nil {
				return err
			}
			m := a.meter("taxonomy")
			o.Workspace, o.Progress = a.workspace, m.update
			sum, err := taxonomy.Update(cmd.Context(), o)
			m.close()
			if err != nil {
				a.sayWhatWasSpent(sum)
				return err
			}
			return cmp.Or(a.result(sum, func() error { return a.printf("%s", taxonomyText(sum)) }), a.taxonomyFailures(sum))
		},
	}
	taxonomyFlags(cmd.Flags(), &o)
	cmd.Flags().StringVar(&o.FromPaper, fromPaperFlag, "", "make leaves of this paper's proposals whatever their support; the workspace remembers the `id`")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "say what would change, or what the model would be asked and cost; store nothing")
	cmd.Flags().BoolVar(&o.Retry, "retry", false, "ask again about the papers for which the model gave no usable reply")
	cmd.Flags().IntVar(&o.Jobs, "jobs", 0, "papers that the model reads at once (default 4)")
	return cmd
}

func taxonomyFlags(flags *pflag.FlagSet, o *taxonomy.Options) {
	flags.BoolVar(&o.Empty, "empty", false, "start from nothing, not from the shipped taxonomy")
	flags.IntVar(&o.MinSupport, "min-support", 0, "papers that a leaf needs; the workspace remembers it (default 2)")
	flags.BoolVar(&o.Reauthor, "reauthor", false, "change the workspace's author to --model, or without one to the rules")
	flags.StringVar(&o.EmbeddingModel, "embedding-model", "", "`model` at the author's endpoint whose embeddings help to find merges")
	maxCostFlag(flags, &o.MaxCost, "spend at most this `amount`, at the prices in vera.yaml")
}

// author fills in the model and its endpoint, from the global flags, vera.yaml and the environment.
func (a *app) author(o *taxonomy.Options) error {
	settings, err := config.Load(a.configFile())
	if err != nil {
		return err
	}
	o.Model, o.Endpoint = a.model, settings.Author.Endpoint(a.baseURL)
	return nil
}

func taxonomyText(s taxonomy.Summary) string {
	if s.DryRun && s.Model != nil && s.Model.Papers+s.Model.Usage.Calls > 0 {
		return fmt.Sprintf("dry run: %s would read %s: %s\nA reply that needs repair takes up to two more calls.\n",
			s.Author, display.Count(s.Model.Papers, "paper"), usageText(s.Model.Usage))
	}
	text := fmt.Sprintf("taxonomy %s: %s; %s below %s\n%s", s.Version, operationsText(s.Created, s.Updated, s.Merged, s.Deleted),
		display.Count(s.Candidates, "candidate"), display.Count(s.MinSupport, "paper"), censusText(s.Leaves))
	if s.DryRun {
		text = "dry run, nothing is stored: " + text
	}
	if s.SetAside > 0 {
		text += fmt.Sprintf("not learned from: %s that a revert set aside; `vera papers keep ID` brings one back\n", display.Count(s.SetAside, "paper"))
	}
	if m := s.Model; m != nil {
		text += fmt.Sprintf("%s read %s: %s\n", s.Author, display.Count(m.Papers, "paper"), usageText(m.Usage))
		if m.Replies > 0 {
			text += fmt.Sprintf("the gate accepted %s, and made %s\n%s",
				display.Count(m.Accepted, "finding"), display.Count(s.Refused, "complaint"), reasons(m.Refused))
		}
	}
	if s.Paper != nil {
		text += paperLeavesText(s.Paper)
	}
	return text
}

func usageText(u taxonomy.Usage) string {
	about, cost := "", "no price in vera.yaml"
	if u.Estimated {
		about = "about "
	}
	if u.Cost != nil {
		cost = fmt.Sprintf("cost %s%.4g", about, *u.Cost)
	}
	if u.Lost > 0 {
		cost += fmt.Sprintf("; %s got no whole reply, and may have been billed too", display.Count(u.Lost, "request"))
	}
	return fmt.Sprintf("%s, %d more from the cache, %s%d tokens in and %d out, %s",
		display.Count(u.Calls, "call"), u.Cached, about, u.InputTokens, u.OutputTokens, cost)
}

func (a *app) sayWhatWasSpent(s taxonomy.Summary) {
	if s.Model != nil && s.ModelCalls+s.Model.Usage.Lost > 0 {
		a.warn("model: %s", usageText(s.Model.Usage))
	}
}

// taxonomyFailures names what the model has not dealt with, and returns the error for it all, or nil.
func (a *app) taxonomyFailures(s taxonomy.Summary) error {
	if s.Model == nil || len(s.Model.Failures)+len(s.Model.Unread) == 0 {
		return nil
	}
	all := slices.Concat(s.Model.Failures, s.Model.Unread)
	for _, f := range all[:min(len(all), shown)] {
		a.warn("%s: %s", f.ID, f.Reason)
	}
	if len(all) > shown {
		a.warn("and %d more, which --json lists", len(all)-shown)
	}
	if len(s.Model.Unread) > 0 && s.ModelCalls+s.Model.Papers == 0 {
		return problem.Failed("the model has read none of them").Cure("mend the cause above, and run the same command")
	}
	if len(s.Model.Unread) > 0 {
		return problem.Partial("the model has yet to read %d of them", len(s.Model.Unread)).
			Cure("what it has read is in the taxonomy; the same command goes on with the rest, and --max-cost is for each command anew")
	}
	return problem.Partial("the model gave no usable reply for %s", display.Count(len(all), "paper")).
		Cure("the others are in the taxonomy; ask again with `vera taxonomy update --retry`, or leave one out with `vera papers drop ID`")
}

func operationsText(created, updated, merged, deleted int) string {
	return fmt.Sprintf("%d created, %d updated, %d merged, %d deleted", created, updated, merged, deleted)
}

func censusText(census map[string]map[string]int) string {
	var text string
	for _, axis := range tree.Axes {
		n := census[axis]
		text += fmt.Sprintf("%8d  %s leaves: %d from literature, %d curated",
			n[tree.Literature]+n[tree.Curated]+n[tree.Person], axis, n[tree.Literature], n[tree.Curated])
		if n[tree.Person] > 0 {
			text += fmt.Sprintf(", %d from a person", n[tree.Person])
		}
		text += "\n"
	}
	return text
}
