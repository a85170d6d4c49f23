package main

import (
	"time"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/runs"
)

type runListing struct {
	Name     string    `json:"name"`
	Created  time.Time `json:"created"`
	State    string    `json:"state"`
	Episodes int       `json:"episodes"`
	Errors   int       `json:"errors"`
	Missing  int       `json:"missing"`
	Shard    string    `json:"shard,omitempty"`
}

func (l runListing) state() string {
	if l.Shard == "" {
		return l.State
	}
	return l.State + " shard " + l.Shard
}

func (a *app) runsCommand() *cobra.Command {
	return group("runs", "List runs, and merge shards", &cobra.Command{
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
				return []any{l.Name, l.Created.Format(time.DateTime), l.state(), l.Episodes, l.Errors}
			})
			if unread := len(names) - len(listings); err == nil && unread > 0 {
				return problem.Partial("%s could not be read", display.Count(unread, "run")).Cure("restore or remove what is named above")
			}
			return err
		},
	}, a.mergeCommand())
}

// readRun takes RUN or RUN@AGENT, and warns of a run that would pass for a whole one.
func (a *app) readRun(selector string) (*runs.View, error) {
	run, err := runs.Read(a.workspace, selector)
	if err != nil {
		return nil, err
	}
	if run.Shard.Partial() {
		a.warn("%s is ONLY THE SHARD %s.", run.Name, run.Shard)
	}
	if run.AtWorkers {
		a.warn("%s is NOT FINAL: %s.", run.Name, report.AtWorkersRemark)
	}
	return run, nil
}

func (a *app) describeRun(name string) (runListing, error) {
	run, err := runs.Read(a.workspace, name)
	if err != nil {
		return runListing{}, err
	}
	l := runListing{name, run.Created, "finished", len(run.Results), runs.Errors(run.Results), run.Lacks(), run.Shard.String()}
	if run.Served {
		l.State = "served"
	} else if l.Missing > 0 || run.AtWorkers {
		l.State = "unfinished"
	}
	return l, nil
}
