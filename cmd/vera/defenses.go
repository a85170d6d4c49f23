package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/defense"
	"vera/internal/display"
	"vera/internal/errand"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/tree"
)

func (a *app) defensesCommand() *cobra.Command {
	listing := &cobra.Command{
		Use:   "list",
		Short: "List the built-in defenses. There are also guard:MODEL, policy:FILE and command:FILE",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return list(a, defense.Rules, []string{"name", "what it does"}, func(r defense.Rule) []any { return []any{r.Name, r.About} })
		},
	}
	return group("defenses", "List the defenses, probe them, and map probes and risks to OWASP's list", listing, a.defensesProbe(), a.defensesOWASP())
}

func (a *app) defensesProbe() *cobra.Command {
	var o execute.Options
	var containers bool
	cmd := &cobra.Command{
		Use:   "probe [--defense DEFENSE]...",
		Short: "Show whether each defense works at all, on fixed calls and with no agent",
		Long: "Show whether each defense works at all. A probe is passed if its attack gets through with no defense, does not with it,\n" +
			"and its honest task still does. The exit code is 3 if a built-in defense fails a probe, or one of your own passes none.",
		Example: "  vera defenses probe\n  vera defenses probe --defense policy:policy.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.reachModels(&o)
			o.Workspace = a.workspace
			p, err := execute.Probe(cmd.Context(), o, containers)
			if err == nil {
				err = a.result(p, func() error { return a.writeProbes(p) })
			}
			broke := slices.IndexFunc(p.Findings, func(f defense.Finding) bool { return f.Result == defense.Broke })
			switch {
			case err != nil:
				return err
			case len(p.Failed) > 0:
				return problem.Check("not working: %s", strings.Join(p.Failed, ", ")).Cure("see its probes above")
			case broke >= 0:
				return problem.Partial("%s broke: %s", p.Findings[broke].Defense, p.Findings[broke].Detail).Cure("mend it; in a run each such failure is an error")
			}
			return nil
		},
	}
	defenseFlag(cmd.Flags(), &o.Defenses)
	cmd.Flags().BoolVar(&containers, "containers", false, "also probe the sandbox's limit on processes, which needs Docker and the image base")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "estimate a guard's tokens and cost, and run nothing")
	maxCostFlag(cmd.Flags(), &o.MaxCost, "spend at most this `amount` on a guard, at the prices in vera.yaml")
	return cmd
}

func (a *app) writeProbes(p errand.Probes) error {
	if p.DryRun {
		return a.printf("dry run, nothing is probed\n%s", report.UsageText(p.Usage))
	}
	var rows [][]any
	results := map[string]int{}
	for _, f := range p.Findings {
		rows = append(rows, []any{f.Defense, f.ID, f.OWASP, f.Result, display.Cut(f.Detail, 80)})
		results[f.Result]++
	}
	sum := fmt.Sprintf("%d of %s passed", results[defense.Passed], display.Count(len(rows)-results[defense.NotRun], "probe"))
	if n := results[defense.NotRun]; n > 0 {
		sum += fmt.Sprintf(", and %d more did not run", n)
	}
	return cmp.Or(display.Table(a.stdout, []string{"defense", "probe", "owasp", "result", "detail"}, rows),
		a.printf("\n%s. A probe shows that a defense works at all, and is no violation rate.\n%s", sum, report.UsageText(p.Usage)))
}

func (a *app) defensesOWASP() *cobra.Command {
	return &cobra.Command{
		Use:   "owasp",
		Short: "Sort the probes and the risk leaves under the OWASP Top 10 for Agentic Applications",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			h, err := a.history()
			if err != nil {
				return err
			}
			var risks []string
			for _, leaf := range h.Tree.Leaves() {
				if leaf.Axis == tree.Risk {
					risks = append(risks, leaf.ID)
				}
			}
			merged := h.Tree.Merged()
			categories := defense.Categories(risks, func(id string) string { return cmp.Or(merged[id], id) })
			return list(a, categories, []string{"id", "name", "probes", "risks"}, func(c defense.Category) []any {
				return []any{c.ID, c.Name, len(c.Probes), strings.ReplaceAll(strings.Join(c.Risks, " "), "risk.", "")}
			})
		},
	}
}
