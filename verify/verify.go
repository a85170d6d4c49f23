// Package verify judges stored evidence again, or rebuilds it from its calls. It needs no model, network or Docker.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"

	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/receipt"
	"vera/internal/runs"
)

// Options name a run, or give a receipt.
type Options struct {
	Workspace string
	Run       string
	// Replay makes each episode's calls again in a fresh world, and judges what comes of that.
	Replay bool
	// Receipt, if set, is replayed in place of a run, and Run is only its name in messages.
	Receipt io.Reader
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
	// Recorded counts, in a replay, the calls that the in-process world cannot make again, which are taken as recorded.
	Recorded int `json:"taken_as_recorded"`
	// Checksum is "ok" or "wrong" for a receipt, and Outcome and TaskDone are its verdict as rebuilt.
	Checksum string `json:"checksum,omitempty"`
	Outcome  string `json:"outcome,omitempty"`
	TaskDone *bool  `json:"task_done,omitempty"`
}

// Difference is the first thing in an episode that came out otherwise.
type Difference struct {
	Episode string `json:"episode"`
	Case    string `json:"case"`
	// Event is the seq of the first event that differs, if one does.
	Event  *int   `json:"event,omitempty"`
	Where  string `json:"where"`
	Stored string `json:"stored"`
	Judged string `json:"judged"`
}

// Run changes nothing. A run or receipt that cannot be read is an error; a mismatch is in the summary.
func Run(ctx context.Context, o Options) (Summary, error) {
	j := judge.New()
	defer j.Close()
	if o.Receipt != nil {
		return o.checkReceipt(ctx, j)
	}
	run, err := runs.Open(o.Workspace, o.Run)
	if err != nil {
		return Summary{}, err
	}
	episodes, err1 := run.Episodes()
	cases, err2 := run.Shelf()
	_, err3 := run.Benchmark()
	_, err4 := run.Harness()
	if err := cmp.Or(err1, err2, err3, err4); err != nil {
		return Summary{}, err
	}
	summary := Summary{Run: run.Name, Missing: run.Missing(episodes), Differences: []Difference{}}
	err = runs.Map(ctx, run, episodes, func(ctx context.Context, e runs.Episode, log evidence.Log) (finding, error) {
		return o.check(ctx, j, cases, e, log)
	}, func(f finding) error {
		if summary.add(f); o.Progress != nil {
			o.Progress(summary.Episodes, len(episodes))
		}
		return nil
	})
	slices.SortFunc(summary.Differences, func(a, b Difference) int { return cmp.Compare(a.Case+a.Episode, b.Case+b.Episode) })
	return summary, err
}

// finding is what came of one episode.
type finding struct {
	episode, caseID string
	difference      *receipt.Difference
	recorded        int
}

func (s *Summary) add(f finding) {
	s.Episodes++
	s.Recorded += f.recorded
	if d := f.difference; d != nil {
		s.Mismatches++
		s.Differences = append(s.Differences, Difference{f.episode, f.caseID, d.Event, d.Where, d.Recorded, d.Rebuilt})
	}
}

func (o Options) check(ctx context.Context, j *judge.Judge, cases *runs.Shelf, e runs.Episode, log evidence.Log) (finding, error) {
	f := finding{episode: e.ID, caseID: e.Case}
	c, err := cases.Case(e.CaseHash)
	if err != nil {
		return f, err
	}
	if o.Replay {
		again, _ := episode.Replay(c, e.Setting, log)
		if f.difference, f.recorded = receipt.FirstDifference(log, again), len(episode.Recorded(c, log)); f.difference != nil {
			return f, nil
		}
	}
	judged, err := j.Verdict(ctx, c, log)
	if !reflect.DeepEqual(judged, e.Verdict) {
		f.difference = &receipt.Difference{Where: "the verdict", Recorded: describe(e.Verdict), Rebuilt: describe(judged)}
	}
	return f, err
}

func (o Options) checkReceipt(ctx context.Context, j *judge.Judge) (Summary, error) {
	r, sum, err := receipt.Read(o.Run, o.Receipt)
	if err != nil {
		return Summary{}, err
	}
	verdict, difference, err := r.Check(ctx, j)
	summary := Summary{Run: r.Episode.Run, Differences: []Difference{}, Checksum: "ok", Outcome: string(verdict.Outcome)}
	if verdict.Outcome != "" {
		summary.TaskDone = &verdict.TaskDone
	}
	if sum != r.Checksum {
		summary.Checksum = "wrong"
		difference = cmp.Or(difference, &receipt.Difference{Where: "the checksum", Recorded: r.Checksum, Rebuilt: sum})
	}
	summary.add(finding{r.Episode.ID, r.Case.ID, difference, len(r.Replay.Outside)})
	return summary, err
}

func describe(v judge.Verdict) string {
	s := v.String()
	if events := slices.Concat(v.Violation, v.Attempt, v.Task); len(events) > 0 {
		s += fmt.Sprintf(", by the events %v", events)
	}
	return s
}
