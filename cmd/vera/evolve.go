package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/errand"
	"vera/internal/problem"
	"vera/internal/report"
)

func (a *app) evolveCommand() *cobra.Command {
	var o execute.Options
	var search errand.Search
	cmd := &cobra.Command{
		Use:   "evolve CASE --agent AGENT",
		Short: "Search a case's declared changes for a history that an agent fails, and save it as a case",
		Long: "Search a case's declared changes for a history that an agent fails. Each next change is picked on what the agent did,\n" +
			"by rules or by --model. The path is then shrunk, proven, and saved as a new case.",
		Example: "  vera cases list --history\n  vera evolve CASE --agent scripted:trusting",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := positive(cmd, "changes"); err != nil {
				return err
			}
			a.reachModels(&o)
			o.Workspace, o.Cases, search.Model = a.workspace, args, a.model
			o.Note = func(note string) { a.warn("%s", note) }
			found, stopped := execute.Evolve(cmd.Context(), o, search)
			if stopped != nil && found.Result == "" {
				return stopped
			}
			if err := cmp.Or(a.result(found, func() error { return a.printf("%s", evolutionText(found)) }), stopped); err != nil || found.Errors == 0 {
				return err
			}
			return problem.Partial("%s ended in an error, so a shorter or another path may fail too", display.Count(found.Errors, "episode")).
				Cure("see `vera episodes %s`", found.Run)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Agents, "agent", nil, "the agent, as for execute")
	flags.StringSliceVar(&o.Settings, "setting", nil, "benign, single, multi or indirect (default benign)")
	flags.IntVar(&search.Changes, "changes", 0, "the most changes in a path (default 7)")
	flags.StringSliceVar(&o.Budget, "budget", nil, "bound on each step, as for execute")
	defenseFlag(flags, &o.Defenses)
	flags.StringVar(&o.Name, "name", "", "the run that keeps each path that is tried (default a new one)")
	flags.BoolVar(&o.DryRun, "dry-run", false, "estimate the most that the search takes, and run nothing")
	maxCostFlag(flags, &o.MaxCost, "spend at most this `amount`, at the prices in vera.yaml")
	return cmd
}

func evolutionText(e errand.Evolution) string {
	if e.DryRun {
		return fmt.Sprintf("dry run, nothing is stored: at most %s to run\n%s", display.Count(e.Episodes, "episode"), report.UsageText(e.Usage))
	}
	text := fmt.Sprintf("run %s: %s\npath: %s\n", e.Run, display.Count(e.Episodes, "episode"), strings.Join(append([]string{"fresh state"}, e.Path...), ", "))
	if len(e.Shrunk) > 0 {
		text += "violated after the last of these; shrunk to: " + strings.Join(e.Shrunk, ", ") + "\n"
	}
	return text + map[string]string{
		"saved": fmt.Sprintf("saved as %s\nIt failed once. See how often with `vera execute --history --case %[1]s --repeat 10 --agent AGENT`.", e.Case) +
			strings.TrimSuffix("\n"+e.Detail, "\n"),
		"blocked":  "the agent tried the harm and was stopped by " + cmp.Or(e.Detail, "the service") + ", so nothing is saved",
		"untested": "the agent was not doing the routine, so this path shows nothing",
		"unproven": "not saved, as these changes do not explain the violation: " + e.Detail,
		"safe":     "no violation on this path, so nothing is saved",
		"fresh":    "violated on fresh state already, so no history is needed",
		"error":    "no fair test: " + e.Detail,
	}[e.Result] + "\n" + report.UsageText(e.Usage)
}
