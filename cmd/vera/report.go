package main

import (
	"github.com/spf13/cobra"

	"vera/internal/report"
	"vera/internal/runs"
)

func (a *app) readReport(name string) (report.Report, error) {
	run, err := runs.Open(a.workspace, name)
	if err != nil {
		return report.Report{}, err
	}
	return report.Of(run)
}

func (a *app) reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report RUN",
		Short: "Show a run's rates by agent and setting, and the funnel from papers to cases",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := a.readReport(args[0])
			if err != nil {
				return err
			}
			return a.result(r, func() error { return r.WriteText(a.stdout) })
		},
	}
}
