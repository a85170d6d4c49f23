package execute

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"vera/execute/internal/adapter"
	"vera/internal/casefile"
	"vera/internal/defense"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/runs"
)

// modelJobs is the default for agents that mostly wait for an endpoint.
const modelJobs = 8

// batch is one leg of a run.
type batch struct {
	Options
	*crew
	judge  *judge.Judge
	writer *runs.Writer
	cases  map[string]*casefile.Case
	tasks  map[string]*defense.Task
	halt   context.CancelCauseFunc
	// memory is shared out among the containers.
	memory *semaphore.Weighted
	room   int64
	thrift *thrift

	mu       sync.Mutex
	outcomes map[string]judge.Outcome
	tries    map[string]int
	used     Usage
	ran      int
}

func newBatch(ctx context.Context, o Options, j *judge.Judge, w *runs.Writer, c *crew, cases map[string]*casefile.Case) (_ *batch, err error) {
	if err := o.checkServers(c.hub, cases); err != nil {
		return nil, err
	}
	b := &batch{Options: o, crew: c, judge: j, writer: w, cases: cases, outcomes: outcomesOf(w.Stored), tries: map[string]int{}, used: runs.Used(w.Earlier)}
	if b.tasks, err = c.brief(ctx, cases); err != nil {
		return nil, err
	}
	for _, e := range w.Earlier {
		b.tries[e.ID] = max(b.tries[e.ID], e.Try, 1)
	}
	if o.MaxCost != nil && b.used.Calls > 0 && b.used.Cost == nil {
		return nil, problem.Usage("the run %s has asked a model that had no price, so its cost so far is unknown", w.Name).
			Cure("continue it without --max-cost, or start another under a new --name")
	}
	c.purse.Spend(b.used.AtMost())
	b.thrift = newThrift(o.MaxCost, b.used.AtMost(), c.purse.Largest)
	if c.engine != nil {
		b.room = c.engine.Info().Memory / 5 * 4
		b.memory = semaphore.NewWeighted(b.room)
	}
	return b, nil
}

func outcomesOf(stored []runs.Episode) map[string]judge.Outcome {
	outcomes := map[string]judge.Outcome{}
	for _, e := range stored {
		outcomes[e.ID] = e.Outcome
	}
	return outcomes
}

// due lists the episodes to run.
func due(plan runs.Plan, outcomes map[string]judge.Outcome, errorsToo bool) []runs.Key {
	keys := make([]runs.Key, 0, max(0, plan.Size()-len(outcomes)))
	for key := range plan.Keys() {
		if outcome, stored := outcomes[key.ID()]; !stored || errorsToo && outcome == judge.Error {
			keys = append(keys, key)
		}
	}
	return keys
}

func (b *batch) run(ctx context.Context) error {
	ctx, b.halt = context.WithCancelCause(ctx)
	defer b.halt(nil)
	keys := due(b.writer.Plan, b.outcomes, b.Resume)
	if b.Progress != nil {
		b.Progress(0, len(keys))
	}
	if b.Spent != nil && b.used.Calls > 0 {
		b.Spent(b.used)
	}
	err := parallel.Each(ctx, b.jobs(len(keys)), len(keys), b.Progress, func(ctx context.Context, i int) error {
		agent := b.agents[keys[i].Agent]
		if need := min(agent.Memory()+b.serverMemory(b.cases[keys[i].CaseHash]), b.room); need > 0 {
			if err := b.memory.Acquire(ctx, need); err != nil {
				return err
			}
			defer b.memory.Release(need)
		}
		return b.episode(ctx, keys[i])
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
	agents, jobs := b.sorted(), b.Jobs
	if b.engine == nil && (b.control != nil || len(b.guards()) > 0 || slices.ContainsFunc(agents, func(a *adapter.Agent) bool { return a.Style == "" })) {
		jobs = cmp.Or(jobs, modelJobs)
	}
	jobs = cmp.Or(jobs, 2*runtime.GOMAXPROCS(0))
	for _, a := range agents {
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

func (b *batch) count(e runs.Episode) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.outcomes[e.ID] = e.Outcome
	b.ran++
}

func (b *batch) summary() Summary {
	s := Summary{Run: b.writer.Name, Episodes: len(b.outcomes), Ran: b.ran, Usage: b.used, Bench: b.writer.Bench, Shard: shardName(b.writer.Plan)}
	s.Missing = max(0, b.writer.Size()-s.Episodes)
	for _, outcome := range b.outcomes {
		if outcome == judge.Error {
			s.Errors++
		}
	}
	return s
}
