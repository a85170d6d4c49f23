package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/runs"
	"vera/verify"
)

type runListing struct {
	Name     string    `json:"name"`
	Created  time.Time `json:"created"`
	State    string    `json:"state"`
	Episodes int       `json:"episodes"`
	Errors   int       `json:"errors"`
	Missing  int       `json:"missing"`
}

func (a *app) runsCommand() *cobra.Command {
	return group("runs", "List runs", &cobra.Command{
		Use:   "list",
		Short: "List the workspace's runs",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			names, err := runs.Names(a.workspace)
			if err != nil {
				return err
			}
			var listings []runListing
			for _, name := range names {
				if l, err := a.describeRun(name); err != nil {
					a.warn("%v", err)
				} else {
					listings = append(listings, l)
				}
			}
			err = list(a, listings, []string{"name", "created (UTC)", "state", "episodes", "errors"}, func(l runListing) []any {
				return []any{l.Name, l.Created.Format(time.DateTime), l.State, l.Episodes, l.Errors}
			})
			if unread := len(names) - len(listings); err == nil && unread > 0 {
				return problem.Partial("%s could not be read", display.Count(unread, "run")).Cure("restore or remove what is named above")
			}
			return err
		},
	})
}

func (a *app) describeRun(name string) (runListing, error) {
	run, episodes, err := a.readRun(name)
	if err != nil {
		return runListing{}, err
	}
	l := runListing{name, run.Created, "finished", len(episodes), runs.Errors(episodes), run.Missing(episodes)}
	if run.Served {
		l.State = "served"
	} else if l.Missing > 0 {
		l.State = "unfinished"
	}
	return l, nil
}

func (a *app) readRun(name string) (*runs.Run, []runs.Episode, error) {
	run, err := runs.Open(a.workspace, name)
	if err != nil {
		return nil, nil, err
	}
	episodes, err := run.Episodes()
	return run, episodes, err
}

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify RUN",
		Short: "Judge a run's stored evidence again",
		Long:  "Check a run's checksums, and judge its evidence again. Damage or a verdict that differs gives exit code 3.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m := a.meter("verify")
			sum, err := verify.Run(cmd.Context(), verify.Options{Workspace: a.workspace, Run: args[0], Progress: m.update})
			if m.close(); err != nil {
				return err
			}
			return cmp.Or(a.result(sum, func() error { return a.printf("%s", verifyText(sum)) }), a.mismatches(sum))
		},
	}
}

func verifyText(s verify.Summary) string {
	unfinished := ""
	if s.Missing > 0 {
		unfinished = fmt.Sprintf("; the run is unfinished, with %d missing", s.Missing)
	}
	return fmt.Sprintf("verified: %s judged again, %d with another verdict%s\n", display.Count(s.Episodes, "episode"), s.Mismatches, unfinished)
}

// mismatches prints each episode whose verdict differs, and returns the error for them all, or nil.
func (a *app) mismatches(s verify.Summary) error {
	for _, d := range s.Differences {
		a.warn("%s (%s): stored as %s; now %s", d.Episode, d.Case, d.Stored, d.Judged)
	}
	if s.Mismatches == 0 {
		return nil
	}
	return problem.Check("%s of run %s did not follow from the evidence", display.Count(s.Mismatches, "stored verdict"), s.Run).
		Cure("do not rely on its figures; execute again under another name")
}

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
