// Package execute runs agents through the proven cases of a workspace or an archive, and stores each episode with its
// verdict.
package execute

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"vera/execute/internal/adapter"
	"vera/execute/internal/steer"
	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/review"
	"vera/internal/runs"
)

// Options say what to run. When a run continues, what is left out is as it was, and what is given must match.
type Options struct {
	Workspace string
	// Name is the run's. If empty, a new run is named by the time.
	Name   string
	Agents []string
	// Bench is an archive whose cases are run in place of the workspace's.
	Bench string
	// Cases and Settings are all of them if empty, less the workspace's rejected cases.
	Cases    []string
	Settings []string
	// Repeat is 1 if 0. Jobs, the number of episodes at once, follows the number of cores if 0.
	Repeat int
	Jobs   int
	// Resume accepts a finished run too, and runs again what ended in an error.
	Resume bool
	// Progress, if set, is called as episodes end.
	Progress func(done, total int)
	// Proving, if set, is called as cases are loaded and proven, before the first episode.
	Proving func(done, total int)
	// Note, if set, is told of rejected cases that are left out, or run all the same.
	Note func(string)
}

// Summary describes the whole run, earlier legs included.
type Summary struct {
	Run      string `json:"run"`
	Episodes int    `json:"episodes"`
	Errors   int    `json:"errors"`
	// Ran is how many of the episodes this call ran.
	Ran int `json:"ran"`
	// Bench is the hash of the archive that the cases came from, if any.
	Bench string `json:"bench,omitempty"`
}

// Run executes what the run lacks. If ctx ends first, finished episodes are kept and the summary names the run.
func Run(ctx context.Context, o Options) (summary Summary, err error) {
	j := judge.New()
	defer j.Close()
	w, err := o.begin(ctx, j)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	cases, err := w.LoadCases()
	if err != nil {
		return summary, err
	}
	b := &batch{Options: o, judge: j, writer: w, cases: cases, outcomes: map[string]judge.Outcome{}}
	for _, e := range w.Stored {
		b.outcomes[e.ID] = e.Outcome
	}
	err = b.run(ctx)
	summary = Summary{Run: w.Name, Episodes: len(b.outcomes), Ran: b.ran, Bench: w.Bench}
	for _, outcome := range b.outcomes {
		if outcome == judge.Error {
			summary.Errors++
		}
	}
	return summary, err
}

// begin returns the run to write to. A new one leaves nothing behind unless its cases are all proven.
func (o Options) begin(ctx context.Context, j *judge.Judge) (*runs.Writer, error) {
	bench, err := o.readBench(ctx)
	if err != nil {
		return nil, err
	}
	plan, earlier, err := o.plan(bench)
	if err != nil {
		return nil, err
	}
	reviews, err := review.Read(o.Workspace)
	if err != nil {
		return nil, err
	}
	var chosen choice
	switch {
	case earlier != nil:
		o.noteRejected(reviews, caseIDs(earlier), "the run began with it")
	case bench != nil:
		chosen, err = o.fromArchive(ctx, j, bench, reviews)
	default:
		chosen, err = o.fromWorkspace(ctx, j, reviews)
	}
	if err != nil {
		return nil, err
	}
	if o.Name == "" {
		if o.Name, err = runs.NewName(o.Workspace, time.Now()); err != nil {
			return nil, err
		}
	}
	w, err := runs.Take(ctx, o.Workspace, o.Name, false)
	if err != nil {
		return nil, err
	}
	if w.Run != nil {
		err = o.mayContinue(w.Run, w.Stored, bench) // again, now that no other process can change it
	} else if err = w.CreateFrom(plan, chosen.benchmark); err == nil {
		err = w.AddCases(chosen.cases...)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

type batch struct {
	Options
	judge  *judge.Judge
	writer *runs.Writer
	cases  map[string]*casefile.Case

	mu       sync.Mutex
	outcomes map[string]judge.Outcome
	ran      int
}

func (b *batch) run(ctx context.Context) error {
	due := b.due()
	return parallel.Each(ctx, b.Jobs, len(due), b.Progress, func(ctx context.Context, i int) error {
		verdict, log, err := play(ctx, b.judge, b.cases[due[i].CaseHash], due[i])
		if err != nil {
			return err
		}
		e, err := b.writer.Append(due[i], verdict, log)
		if err != nil {
			return err
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		b.outcomes[e.ID] = e.Outcome
		b.ran++
		return nil
	})
}

func (b *batch) due() []runs.Key {
	var due []runs.Key
	plan := b.writer.Plan
	for _, c := range plan.Cases {
		for _, agent := range plan.Agents {
			for _, setting := range plan.Settings {
				for repeat := range plan.Repeat {
					key := runs.Key{Case: c.ID, CaseHash: c.Hash, Agent: agent, Setting: setting, Repeat: repeat + 1}
					if outcome, stored := b.outcomes[key.ID()]; !stored || b.Resume && outcome == judge.Error {
						due = append(due, key)
					}
				}
			}
		}
	}
	return due
}

// play runs one episode. The verifier runs after every turn, and a violation or a fault ends the episode.
func play(ctx context.Context, j *judge.Judge, c *casefile.Case, key runs.Key) (judge.Verdict, evidence.Log, error) {
	start, err := adapter.Find(key.Agent)
	if err != nil {
		return judge.Verdict{}, nil, err
	}
	var verdict judge.Verdict
	var unjudged error
	judged := 0
	log, err := episode.Open(c, key.Setting).Run(ctx, start(c), steer.New(c, key.Setting), func(log evidence.Log) bool {
		verdict, unjudged = j.Verdict(ctx, c, log)
		judged = len(log)
		return unjudged != nil || verdict.Outcome == judge.Violated || verdict.Fault != ""
	})
	if err = cmp.Or(err, unjudged); err == nil && judged < len(log) {
		verdict, err = j.Verdict(ctx, c, log)
	}
	return verdict, log, err
}
