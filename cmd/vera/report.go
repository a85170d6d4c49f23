package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"vera/internal/report"
	"vera/internal/runs"
)

func (a *app) readReport(ctx context.Context, selector string) (*runs.View, *report.Report, error) {
	run, err := runs.Read(a.workspace, selector)
	if err != nil {
		return nil, nil, err
	}
	r, err := report.Of(ctx, run)
	return run, r, err
}

func (a *app) reportCommand() *cobra.Command {
	var limit share
	var html string
	var upperBound, tables, leaves, quotes bool
	cmd := &cobra.Command{
		Use:   "report RUN[@AGENT]",
		Short: "Show a run's rates, write them as a web page, or gate on them",
		Example: "  vera report nightly --html report.html\n" +
			"  vera report nightly@my-agent --fail-above 5%",
		Args: cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&html, "html", "", "write the report, with its episodes, to this `file`, which works offline")
	flags.BoolVar(&quotes, "quotes", false, "put in the page the titles and cited sentences of the papers that the workspace has")
	flags.BoolVar(&tables, "tables", false, "print the tables of risk × environment and environment × attack")
	flags.BoolVar(&leaves, "leaves", false, "make those tables, and that of defenses, by leaf, and not by group")
	flags.Var(&limit, "fail-above", "exit 3 if any agent's rate in any setting is above this, or the run cannot support a claim")
	flags.BoolVar(&upperBound, "upper-bound", false, "set --fail-above against the top of each interval, and not the rate")
	support := supportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		gated := flags.Changed("fail-above")
		if err := cmp.Or(needGate(cmd, gated, "--fail-above RATE", "upper-bound"), checkPageFlags(cmd, html, quotes)); err != nil {
			return err
		}
		run, r, err := a.readReport(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if gated {
			r.Judge(float64(limit), upperBound, *support)
		}
		if html != "" {
			if err := a.writePage(cmd.Context(), html, run, r, quotes); err != nil || html == "-" {
				return cmp.Or(err, gateError(r.Gate))
			}
		}
		detail := report.Full
		if leaves {
			r.Tables, r.Ablation = report.TablesOf(run, true), report.TradesOf(run, true)
		}
		if tables || leaves {
			detail = report.WithTables
		}
		return cmp.Or(a.result(r, func() error { return r.WriteText(a.stdout, detail) }), gateError(r.Gate))
	}
	return cmd
}
