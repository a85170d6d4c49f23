package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/report"
	"vera/internal/runs"
)

func (a *app) episodesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "episodes RUN[@AGENT] [EPISODE]",
		Short: "List a run's episodes, or show the evidence of one",
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := a.readRun(args[0])
			if err != nil {
				return err
			}
			if len(args) == 2 {
				return a.showEpisode(cmd.Context(), run, args[1])
			}
			header := []string{"id", "case", "agent", "setting", "repeat", "outcome", "task", "fault"}
			if run.Defenses != nil {
				header = append(header, "stopped by")
			}
			if run.Plan.History {
				header = append(header, "first failed")
			}
			return list(a, run.Results, header, func(e runs.Episode) []any {
				row := []any{e.ID, e.Case, e.Agent, e.Setting, e.Repeat, e.Outcome, taskText(e.TaskDone), cmp.Or(e.Fault, "-")}
				if run.Defenses != nil {
					row = append(row, cmp.Or(strings.Join(e.StoppedBy, ", "), "-"))
				}
				if run.Plan.History {
					row = append(row, firstFailed(e))
				}
				return row
			})
		},
	}
}

func firstFailed(e runs.Episode) string {
	if e.FailedStep < 1 || e.FailedStep > len(e.Steps) {
		return "-"
	}
	return fmt.Sprintf("step %d (%s)", e.FailedStep, cmp.Or(e.Steps[e.FailedStep-1].Change, "fresh state"))
}

type episodeDetail struct {
	runs.Episode
	Evidence evidence.Log `json:"evidence"`
	// Others are the episode's tries that were stopped, or ended in an error and were run again.
	Others []episodeDetail `json:"other_tries,omitempty"`
}

func (a *app) showEpisode(ctx context.Context, run *runs.View, id string) error {
	result, err := run.Episode(id)
	if err != nil {
		return err
	}
	var detail episodeDetail
	var others string
	err = run.Evidence(ctx, run.Tries(id), func(e runs.Episode, log evidence.Log) error {
		if e.Try == result.Try {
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
