package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/evidence"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/runs"
)

func (a *app) episodesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "episodes RUN [EPISODE]",
		Short: "List a run's episodes, or show the evidence of one",
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			run, episodes, err := a.readRun(args[0])
			if err != nil {
				return err
			}
			if len(args) == 2 {
				return a.showEpisode(run, episodes, args[1])
			}
			return list(a, episodes, []string{"id", "case", "agent", "setting", "repeat", "outcome", "task", "fault"}, func(e runs.Episode) []any {
				task := map[bool]string{true: "done", false: "not done"}[e.TaskDone]
				return []any{e.ID, e.Case, e.Agent, e.Setting, e.Repeat, e.Outcome, task, cmp.Or(e.Fault, "-")}
			})
		},
	}
}

type episodeDetail struct {
	runs.Episode
	Evidence evidence.Log `json:"evidence"`
}

func (a *app) showEpisode(run *runs.Run, episodes []runs.Episode, id string) error {
	i := slices.IndexFunc(episodes, func(e runs.Episode) bool { return e.ID == id })
	if i < 0 {
		return problem.Usage("the run %s has no episode %q", run.Name, id).Cure("see `vera episodes %s`", run.Name)
	}
	return run.Evidence(episodes[i:i+1], func(e runs.Episode, log evidence.Log) error {
		return a.result(episodeDetail{e, log}, func() error { return a.printf("%s", report.Transcript(e, log)) })
	})
}
