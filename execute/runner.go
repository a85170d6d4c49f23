package execute

import (
	"cmp"
	"context"

	"golang.org/x/sync/semaphore"

	"vera/internal/casefile"
	"vera/internal/defense"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
)

// runner plays the episodes of one plan. A local run and a worker differ only in the ledger that they give it.
type runner struct {
	*crew
	judge  *judge.Judge
	plan   *runs.Plan
	cases  *runs.Shelf
	tasks  func(*casefile.Case) *defense.Task
	thrift *thrift
	// memory is shared out among the containers.
	memory *semaphore.Weighted
	room   int64
}

// ledger is where episodes are stored and counted. Its methods are called from many at once.
type ledger interface {
	nextTry(runs.Key) int
	// keep stores a try, in place of an earlier record of it. count follows if that is its last record, and a result.
	keep(runs.Episode, evidence.Log) (runs.Episode, error)
	count(runs.Episode)
	spend(Usage)
	// halt stops the run for a fault that every episode would have.
	halt(error)
}

// newRunner needs a crew that is ready. spent is the cost of earlier legs.
func (o Options) newRunner(ctx context.Context, j *judge.Judge, c *crew, plan *runs.Plan, cases *runs.Shelf, spent float64) (_ *runner, err error) {
	if err := o.checkServers(c.hub, cases.Served); err != nil {
		return nil, err
	}
	r := &runner{crew: c, judge: j, plan: plan, cases: cases, thrift: newThrift(o.MaxCost, spent, c.purse.Largest)}
	if r.tasks, err = c.brief(ctx, cases.Served); err != nil {
		return nil, err
	}
	c.purse.Spend(spent)
	if c.engine != nil {
		r.room = c.engine.Info().Memory / 5 * 4
		r.memory = semaphore.NewWeighted(r.room)
	}
	return r, nil
}

// episode plays one and stores it, once its containers fit and its cost can be borne.
func (r *runner) episode(ctx context.Context, l ledger, key runs.Key) error {
	c, err := r.cases.Case(key.CaseHash)
	if err != nil {
		return err
	}
	if need := min(r.agents[key.Agent].Memory()+r.serverMemory(c), r.room); need > 0 {
		if err := r.memory.Acquire(ctx, need); err != nil {
			return err
		}
		defer r.memory.Release(need)
	}
	p := r.newPlay(ctx, l, c, key)
	end := r.thrift.admit()
	log, stopped := p.through(ctx, p.declared)
	defer end(cmp.Or(log.Usage(), &Usage{}).AtMost())
	return cmp.Or(p.store(log), stopped)
}
