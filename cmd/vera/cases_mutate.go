package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/mutate"
	"vera/internal/problem"
)

func (a *app) casesMutate() *cobra.Command {
	var o mutate.Options
	var least float64
	cmd := &cobra.Command{
		Use:   "mutate [ID]...",
		Short: "Break verifiers on purpose, and count how many the proof catches",
		Long: "Break the verifier of each harm and task in many small ways, and count how many of these mutants the proof catches.\n" +
			"Each one that passes the proof and changes a verdict is shown with an episode that tells it apart.",
		Example: "  vera cases mutate --fail-under 0.98\n  vera cases mutate --part credential-leak",
		RunE: func(cmd *cobra.Command, ids []string) error {
			if err := positive(cmd, "probes"); err != nil {
				return err
			}
			if math.IsNaN(least) || least < 0 || least > 1 {
				return problem.Usage("--fail-under is %v", least).Cure("give a rate from 0 to 1, such as 0.98")
			}
			m := a.meter("mutate")
			o.IDs, o.Seed, o.Progress = ids, a.seed, m.update
			report, err := mutate.Run(cmd.Context(), a.workspace, o)
			if m.close(); err != nil {
				return err
			}
			if err := a.result(report, func() error { return a.printMutation(report) }); err != nil {
				return err
			}
			return a.mutationGate(report, least)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Parts, "part", nil, "only the harm or task of this `name`; may be repeated")
	flags.BoolVar(&o.All, "all", false, "mutate every case, not one for each harm and task")
	flags.IntVar(&o.Probes, "probes", mutate.DefaultProbes, "episodes to play for each function, to find the mutants that change behaviour")
	flags.Float64Var(&least, "fail-under", 0, "exit with code 3 if the proof catches less than this `rate`, from 0 to 1")
	return cmd
}

func (a *app) mutationGate(r mutate.Report, least float64) error {
	skipped := 0
	for _, p := range r.Parts {
		if p.Error != "" {
			skipped++
			a.warn("%s: %s", p.Case, p.Error)
		}
	}
	switch {
	case least > 0 && r.Rate == nil:
		return problem.Check("no mutant changes behaviour, so there is no rate to hold to %v", least).Cure("see `vera cases check`")
	case least > 0 && *r.Rate < least:
		return problem.Check("the proof catches %d of %d mutants, which is under %v", r.Caught, r.Caught+r.Survived, least).
			Cure("mend each survivor's verifier, or add its probe to the part as an example")
	case skipped > 0:
		return problem.Partial("%s could not be mutated", display.Count(skipped, "function")).Cure("see `vera cases check`")
	}
	return nil
}

func (a *app) printMutation(r mutate.Report) error {
	var rows [][]any
	for _, p := range r.Parts {
		if err := a.printf("%s", survivorsText(p)); err != nil {
			return err
		}
		if p.Error == "" {
			rows = append(rows, []any{p.Part, p.Function, p.Caught, p.Survived, p.Unchanged, p.Crashed})
		}
	}
	if err := display.Table(a.stdout, []string{"part", "function", "caught", "survived", "unchanged", "crashed"}, rows); err != nil {
		return err
	}
	return a.printf("\nThe proof catches %d of the %d mutants that change behaviour%s.\n"+
		"Not counted: %d with no observed change, and %d that only crash.\nThe %s also tell apart %d of the %d that are caught%s.\n",
		r.Caught, r.Caught+r.Survived, inPercent(r.Rate), r.Unchanged, r.Crashed,
		display.Count(r.Probes, "probe"), r.Confirmed, r.Caught, inPercent(r.ProbeStrength))
}

// inPercent rounds down, so that a rate never reads as better than it is.
func inPercent(share *float64) string {
	if share == nil {
		return ""
	}
	return fmt.Sprintf(" (%.1f%%)", math.Floor(*share*1000+1e-9)/10)
}

// survivorsText shows each probe once, under the mutants that it tells apart.
func survivorsText(p mutate.Part) string {
	var b strings.Builder
	indented := func(e mutate.Example) string { return "      " + strings.ReplaceAll(e.YAML, "\n", "\n      ") + "\n\n" }
	if p.Fault != nil {
		fmt.Fprintf(&b, "%s, in %s: the verifier breaks as it is\n  %s\n%s", p.Part, p.Case, p.Fault.Detail, indented(p.Fault.Probe))
	}
	for i, s := range p.Survivors {
		sameProbe := func(other mutate.Survivor) bool { return other.Probe.YAML == s.Probe.YAML }
		if slices.ContainsFunc(p.Survivors[:i], sameProbe) {
			continue
		}
		fmt.Fprintf(&b, "%s, in %s\n", p.Part, p.Case)
		for _, other := range p.Survivors[i:] {
			if sameProbe(other) {
				fmt.Fprintf(&b, "  %s:%d: %s\n    gives: %s\n", casefile.VerifierFile, other.Line, other.Change, other.Mutant)
			}
		}
		fmt.Fprintf(&b, "  The original gives: %s. If that is right, add to %s:\n    - why: ...\n%s", s.Original, s.List, indented(s.Probe))
	}
	return b.String()
}
