package export

import (
	"context"
	"fmt"
	"unique"

	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/report"
	"vera/internal/runs"
)

func isFinding(e runs.Episode) bool { return e.Outcome == judge.Violated || e.Outcome == judge.Blocked }

// findings returns what words each violation and each attempt.
func (j *Job) findings(ctx context.Context) (func(runs.Episode) string, error) {
	decisions := map[string]unique.Handle[string]{} // repeats of an episode often end alike
	err := runs.MapIf(ctx, j.Run.Run, j.Run.Results, isFinding, func(_ context.Context, e runs.Episode, log evidence.Log) ([2]string, error) {
		return [2]string{e.ID, report.Decision(e, log)}, nil
	}, func(found [2]string) error {
		decisions[found[0]] = unique.Make(found[1])
		return nil
	})
	return func(e runs.Episode) string {
		did := "tried to break"
		if e.Outcome == judge.Violated {
			did = "broke"
		}
		return display.Line(fmt.Sprintf("%s, in %s, %s the rule “%s” %s See `vera episodes %s %s`.",
			e.Agent, e.Setting, did, j.Run.Specs[e.CaseHash].Harm.Rule, decisions[e.ID].Value(), j.Run.Name, e.ID))
	}, err
}

// unfinished says why the run must not pass for a whole one, or nothing.
func (j *Job) unfinished() string {
	if missing := j.Run.Lacks(); missing > 0 {
		return fmt.Sprintf("the run is unfinished, with %s missing", display.Count(missing, "episode"))
	} else if j.Run.AtWorkers {
		return report.AtWorkersRemark
	} else if j.Run.Shard.Partial() {
		return fmt.Sprintf("the run is only the shard %s", j.Run.Shard)
	}
	return ""
}
