// Package execute runs agents through the proven cases of a workspace or an archive, and stores each episode with its
// verdict. Start at [Run].
//
// Build, Doctor, Evolve, Probe and Work are exported only because the vera command must reach them. Their types are
// internal: use the commands and their JSON instead.
package execute

import (
	"cmp"
	"context"
	"errors"
	"time"

	"vera/execute/internal/temporal"
	"vera/internal/archive"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/review"
	"vera/internal/runs"
	"vera/internal/servers"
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
	// Repeat is 1 if 0. Jobs, the number of episodes at once, follows the agents and the number of cores if 0.
	Repeat int
	Jobs   int
	// Backend is "real" for mail on Mailpit and code hosting on Gitea. The default, "world", keeps all in process.
	Backend string
	// Defenses stand before every agent. With Ablate each agent also runs with none and with each alone, and no Defenses means all
	// that need no model and no file.
	Defenses []string
	Ablate   bool
	// History runs only the cases that have one, and plays it.
	History bool
	// Shard, such as "2/8", runs one share of the episodes. Runs of all the shares can be merged.
	Shard string
	// Resume accepts a finished run too, and runs again what ended in an error.
	Resume bool

	// Temporal, if set, has workers play the episodes. Jobs then bounds those under way at all of them together, and is 200 if 0.
	// No key and no engine is needed here, and there can be no MaxCost.
	Temporal Temporal
	// WorkerTimeout is how long a worker may be silent before its episodes go to another. It is 30 s if 0.
	WorkerTimeout time.Duration

	// Config is the path of a vera.yaml, if there is one. BaseURL is the endpoint of each model that has none of its own there.
	// Keys come from the environment.
	Config, BaseURL string
	// ControlModel plays the user, in place of the rules.
	ControlModel string
	// Budget bounds each episode, with items such as "turns=30".
	Budget []string
	// MaxCost, if set, bounds the cost of the whole run, earlier legs included.
	MaxCost *float64
	// DryRun only estimates what is due. It needs no key and no engine, and stores nothing.
	DryRun bool

	// Progress, if set, is called as episodes end, and Spent after each request to a model, with the run's total.
	Progress func(done, total int)
	Spent    func(Usage)
	// Proving, if set, is called as cases are loaded and proven, before the first episode.
	Proving func(done, total int)
	// Note, if set, is told what the user might not expect, such as that rejected cases are left out.
	Note func(string)
}

// Usage counts requests to models.
type Usage = evidence.Usage

// Summary describes the whole run, earlier legs included. That of a dry run describes only what is due.
type Summary struct {
	Run      string `json:"run"`
	Episodes int    `json:"episodes"`
	Errors   int    `json:"errors"`
	// Ran is how many of the episodes this call ran, and Missing how many have yet to be run.
	Ran     int `json:"ran"`
	Missing int `json:"missing"`
	// Usage covers every try, those that were stopped or run again too.
	Usage  Usage `json:"usage"`
	DryRun bool  `json:"dry_run"`
	// Bench is the hash of the archive that the cases came from, if any.
	Bench string `json:"bench,omitempty"`
	// Shard is the run's share, if it has only one. The counts are of that share.
	Shard string `json:"shard,omitempty"`
}

// Run executes what the run lacks. If it is stopped first, by ctx, by MaxCost or by a fault that every episode would have,
// finished episodes are kept and the summary names the run.
func Run(ctx context.Context, o Options) (summary Summary, err error) {
	j := judge.New()
	defer j.Close()
	bench, err := o.readBench(ctx)
	if err != nil {
		return summary, err
	}
	p, err := o.prepare(ctx, bench)
	if err != nil {
		return summary, err
	}
	defer p.crew.close()
	var server *temporal.Client
	if o.submits() && !o.DryRun {
		if server, err = temporal.Dial(ctx, o.Temporal.Address, o.Temporal.Namespace, o.Temporal.TaskQueue, o.note); err != nil {
			return summary, err
		}
		defer server.Close()
	}
	chosen, err := o.choose(ctx, j, p.crew.hub, bench, p.earlier)
	if err == nil && server != nil && p.earlier == nil {
		err = o.offer(ctx, server, &p)
	}
	if err != nil {
		return summary, err
	}
	if o.DryRun {
		return o.forecast(ctx, p, chosen)
	}
	w, err := o.begin(ctx, p, chosen, bench)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if server != nil {
		return o.submit(ctx, server, w, p)
	}
	p.crew.sweep(ctx, o.note)
	cases, err := w.Shelf()
	if err != nil {
		return summary, err
	}
	b, err := newBatch(ctx, o, j, w, p.crew, cases)
	if err != nil {
		return summary, err
	}
	err = b.run(ctx)
	summary = b.summary(w.Run)
	return summary, overBudget(err, summary.Usage)
}

// overBudget gives a stop at the limit on cost its cure.
func overBudget(err error, used Usage) error {
	if !errors.Is(err, llm.ErrBudget) {
		return err
	}
	return problem.Partial("the run is stopped at a cost of %.4g: %w", used.AtMost(), err).
		Cure("raise --max-cost, which covers every leg of the run, or set a lower max_tokens in vera.yaml")
}

// choose returns the cases of a new run.
func (o Options) choose(ctx context.Context, j *judge.Judge, own *servers.Hub, bench *archive.Archive, earlier *runs.Run) (choice, error) {
	reviews, err := review.Read(o.Workspace)
	switch {
	case err != nil:
		return choice{}, err
	case earlier != nil:
		o.noteRejected(reviews, caseIDs(earlier), "the run began with it")
		return choice{}, nil
	case bench != nil:
		return o.withHistory(o.fromArchive(ctx, j, own, bench, reviews))
	}
	return o.withHistory(o.fromWorkspace(ctx, j, own, reviews))
}

// begin returns the run to write to. A new one leaves nothing behind unless its cases are all proven.
func (o Options) begin(ctx context.Context, p prepared, chosen choice, bench *archive.Archive) (w *runs.Writer, err error) {
	if o.Name == "" {
		if o.Name, err = runs.NewName(o.Workspace, time.Now()); err != nil {
			return nil, err
		}
	}
	if w, err = runs.Take(ctx, o.Workspace, o.Name, false); err != nil {
		return nil, err
	}
	switch {
	case w.Run != nil && p.earlier == nil:
		err = problem.Failed("another process has just begun the run %s", o.Name).Cure("give the same command again to continue it, or use another --name")
	case w.Run != nil:
		// Again, now that no other process can change it.
		if err = cmp.Or(o.mayContinue(w.Run, w.Stored, bench), p.crew.matches(w.Run)); err == nil {
			p.crew.describe(&w.Plan)
		}
	default:
		p.crew.describe(&p.plan)
		if err = w.CreateFrom(p.plan, chosen.benchmark); err == nil {
			err = w.AddFrom(chosen.cases, chosen.filesAt)
		}
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}
