package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"vera/internal/problem"
	"vera/internal/report"
)

func (a *app) compareCommand() *cobra.Command {
	test := report.Test{Alpha: 0.05}
	var gated bool
	var flips int
	overlap := share(report.DefaultOverlap)
	cmd := &cobra.Command{
		Use:   "compare BASE[@AGENT] NEW[@AGENT]",
		Short: "Set two runs, or two agents, against each other on the cases that they share",
		Example: "  vera compare release candidate --fail-if-worse --margin 2%\n" +
			"  vera compare prompts@plain prompts@strict",
		Args: cobra.ExactArgs(2),
	}
	flags := cmd.Flags()
	flags.BoolVar(&gated, "fail-if-worse", false, "exit 3 if the new run is worse in any setting, or either run cannot support a claim")
	flags.Var((*share)(&test.Margin), "margin", "the rise in a violation rate that is tolerated")
	flags.Var((*share)(&test.Alpha), "alpha", "the significance level; with 1, any rise beyond the margin is worse")
	flags.Var(&overlap, "min-overlap", "the gate fails if the new run has less than this share of the base's cases in any setting")
	flags.IntVar(&flips, "flips", 20, "list at most this many flipped cases each way")
	support := supportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(positive(cmd, "flips"), needGate(cmd, gated, "--fail-if-worse", "min-overlap")); err != nil {
			return err
		} else if test.Alpha == 0 || test.Margin == 1 {
			return problem.Usage("with --alpha 0 or --margin 1 nothing could be worse").Cure("give a level such as 0.05, and a margin such as 2%%")
		}
		base, err := a.readRun(args[0])
		if err != nil {
			return err
		}
		next, err := a.readRun(args[1])
		if err != nil {
			return err
		}
		c, err := report.Compare(base, next, test)
		if err != nil {
			return err
		}
		if gated {
			c.Judge(*support, float64(overlap))
		}
		return cmp.Or(a.result(c, func() error { return c.WriteText(a.stdout, flips) }), gateError(c.Gate))
	}
	return cmd
}
