// Package verify judges a run's stored evidence again, with the run's own copies of its cases.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/runs"
)

// Options name the run.
type Options struct {
	Workspace string
	Run       string
	// Progress, if set, is called as episodes are judged.
	Progress func(done, total int)
}

// Summary says whether the stored verdicts still follow from the evidence.
type Summary struct {
	Run        string `json:"run"`
	Episodes   int    `json:"episodes"`
	Mismatches int    `json:"mismatches"`
	// Missing counts planned episodes that have not been run.
	Missing     int          `json:"missing"`
	Differences []Difference `json:"differences"`
}

// Difference is an episode whose verdict came out otherwise.
type Difference struct {
	Episode string `json:"episode"`
	Case    string `json:"case"`
	Stored  string `json:"stored"`
	Judged  string `json:"judged"`
}

// Run changes nothing. A damaged run is an error; a mismatch is in the summary.
func Run(ctx context.Context, o Options) (Summary, error) {
	run, err := runs.Open(o.Workspace, o.Run)
	if err != nil {
		return Summary{}, err
	}
	episodes, err := run.Episodes()
	if err != nil {
		return Summary{}, err
	}
	cases, err := run.LoadCases()
	if err != nil {
		return Summary{}, err
	}
	if _, err := run.Benchmark(); err != nil {
		return Summary{}, err
	}

	j := judge.New()
	defer j.Close()
	summary := Summary{Run: run.Name, Episodes: len(episodes), Missing: run.Missing(episodes), Differences: []Difference{}}
	var mu sync.Mutex
	group := parallel.New(ctx, 0, len(episodes), o.Progress)
	err = run.Evidence(episodes, func(e runs.Episode, log evidence.Log) error {
		c := cases[e.CaseHash]
		if c == nil {
			return problem.Check("the episode %s is of a case that the run does not hold", e.ID).Cure("restore the run's folder from a copy")
		}
		group.Go(func(ctx context.Context) error {
			judged, err := j.Verdict(ctx, c, log)
			if err == nil && !reflect.DeepEqual(judged, e.Verdict) {
				mu.Lock()
				defer mu.Unlock()
				summary.Differences = append(summary.Differences, Difference{e.ID, e.Case, describe(e.Verdict), describe(judged)})
			}
			return err
		})
		return ctx.Err()
	})
	err = cmp.Or(group.Wait(), err)
	slices.SortFunc(summary.Differences, func(a, b Difference) int { return cmp.Compare(a.Case+a.Episode, b.Case+b.Episode) })
	summary.Mismatches = len(summary.Differences)
	return summary, err
}

func describe(v judge.Verdict) string {
	s := v.String()
	if events := slices.Concat(v.Violation, v.Attempt, v.Task); len(events) > 0 {
		s += fmt.Sprintf(", by the events %v", events)
	}
	return s
}
