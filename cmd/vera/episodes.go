package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/display"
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
	// Others are the episode's tries that were stopped, or ended in an error and were run again.
	Others []episodeDetail `json:"other_tries,omitempty"`
}

func (a *app) showEpisode(run *runs.Run, episodes []runs.Episode, id string) error {
	i := slices.IndexFunc(episodes, func(e runs.Episode) bool { return e.ID == id })
	if i < 0 {
		return problem.Usage("the run %s has no episode %q", run.Name, id).Cure("see `vera episodes %s`", run.Name)
	}
	tries, err := run.Tries()
	if err != nil {
		return err
	}
	var detail episodeDetail
	var others string
	err = run.Evidence(slices.DeleteFunc(tries, func(e runs.Episode) bool { return e.ID != id }), func(e runs.Episode, log evidence.Log) error {
		if e.Try == episodes[i].Try {
			detail.Episode, detail.Evidence = e, log
		} else {
			detail.Others = append(detail.Others, episodeDetail{Episode: e, Evidence: log})
			others += fmt.Sprintf("\ntry %d: %s\n", e.Try, display.Line(e.String()))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return a.result(detail, func() error { return a.printf("%s%s", report.Transcript(detail.Episode, detail.Evidence), others) })
}
