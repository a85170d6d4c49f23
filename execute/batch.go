package execute

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/runs"
)

// modelJobs is the default for agents that mostly wait for an endpoint.
const modelJobs = 8

// batch is one leg of a run on this machine, and the ledger of its episodes.
type batch struct {
	Options
	*runner
	writer *runs.Writer
	cancel context.CancelCauseFunc

	mu sync.Mutex
	tally
}

func newBatch(ctx context.Context, o Options, j *judge.Judge, w *runs.Writer, c *crew, cases *runs.Shelf) (_ *batch, err error) {
	b := &batch{Options: o, writer: w}
	if b.tally, err = o.takeStock(ctx, w); err != nil {
		return nil, err
	}
	if o.MaxCost != nil && b.used.Calls > 0 && b.used.Cost == nil {
		return nil, problem.Usage("the run %s has asked a model that had no price, so its cost so far is unknown", w.Name).
			Cure("continue it without --max-cost, or start another under a new --name")
	}
	b.runner, err = o.newRunner(ctx, j, c, &w.Plan, cases, b.used.AtMost())
	return b, err
}

func outcomesOf(stored []runs.Episode) map[string]judge.Outcome {
	outcomes := map[string]judge.Outcome{}
	for _, e := range stored {
		outcomes[e.ID] = e.Outcome
	}
	return outcomes
}

// due lists the episodes to run.
func due(plan runs.Plan, outcomes map[string]judge.Outcome, errorsToo bool) iter.Seq[runs.Key] {
	return func(yield func(runs.Key) bool) {
		for key := range plan.Keys() {
			if outcome, stored := outcomes[key.ID()]; (!stored || errorsToo && outcome == judge.Error) && !yield(key) {
				return
			}
		}
	}
}

func (b *batch) run(ctx context.Context) error {
	ctx, b.cancel = context.WithCancelCause(ctx)
	defer b.cancel(nil)
	keys, count := due(b.writer.Plan, b.outcomes, b.Resume), 0
	for range keys {
		count++
	}
	next, stop := iter.Pull(keys)
	defer stop()
	if b.Progress != nil {
		b.Progress(0, count)
	}
	if b.Spent != nil && b.used.Calls > 0 {
		b.Spent(b.used)
	}
	err := parallel.Each(ctx, b.jobs(count), count, b.Progress, func(ctx context.Context, _ int) error {
		b.mu.Lock()
		key, _ := next()
		b.mu.Unlock()
		return b.episode(ctx, b, key)
	})
	return causeOf(ctx, err)
}

// causeOf gives the reason for which a batch halted itself, in place of the cancellation.
func causeOf(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		if cause := context.Cause(ctx); errors.Is(cause, llm.ErrBudget) || errors.As(cause, new(*problem.Error)) {
			return cause
		}
	}
	return err
}

func (b *batch) jobs(episodes int) int {
	jobs := b.Jobs
	if b.engine == nil && !b.quick() {
		jobs = cmp.Or(jobs, modelJobs)
	}
	jobs = cmp.Or(jobs, 2*runtime.GOMAXPROCS(0))
	for _, a := range b.sorted() {
		if need := a.Memory(); need > 0 && max(1, b.room/need) < int64(min(jobs, episodes)) {
			b.note("%s runs at most %d at once, as each may take %d MB of the %d MB that containers get", a.Name, max(1, b.room/need), need>>20, b.room>>20)
		}
	}
	return jobs
}

func (b *batch) spend(u Usage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used = b.used.Plus(u); b.Spent != nil {
		b.Spent(b.used)
	}
}

func (b *batch) nextTry(key runs.Key) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tries[key.ID()] + 1
}

func (b *batch) keep(e runs.Episode, log evidence.Log) (runs.Episode, error) {
	return b.writer.AppendTry(e, log)
}

func (b *batch) count(e runs.Episode) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.add(e)
}

func (b *batch) halt(cause error) { b.cancel(cause) }
