package execute

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"vera/execute/internal/temporal"
	"vera/internal/problem"
	"vera/internal/runs"
)

// Temporal names the task queue on which a submitter and its workers meet. They must share a workspace too.
type Temporal struct {
	// Address is the server's, as HOST:PORT. TLS and an API key come from the TEMPORAL_ variables of Temporal's SDK.
	Address string
	// Namespace is TEMPORAL_NAMESPACE or "default" if empty, and TaskQueue "vera".
	Namespace, TaskQueue string
}

const (
	defaultWorkerTimeout = 30 * time.Second
	// submittedJobs is the default bound on the episodes under way at all workers together.
	submittedJobs = 200
	// A batch is played in sequence. Of quick episodes it has enough to outweigh the server's work on it.
	quickBatch, longestSlowBatch = 256, 64
	// intakeEvery is how often a submitter reads the spools.
	intakeEvery = 250 * time.Millisecond
)

func (o Options) submits() bool { return o.Temporal != Temporal{} }

// checkSubmission refuses what workers could not honour, and what means nothing without them.
func (o Options) checkSubmission() error {
	switch {
	case o.Temporal.Address == "" && (o.submits() || o.WorkerTimeout != 0):
		return problem.Usage("--namespace, --task-queue and --worker-timeout are for a run on workers").Cure("add --temporal HOST:PORT, or leave them out")
	case !o.submits():
		return nil
	case o.MaxCost != nil:
		return problem.Usage("--max-cost cannot be kept with --temporal, since workers share no purse").
			Cure("bound each episode with --budget cost=AMOUNT, or split the run with --shard and give each share its own --max-cost")
	case o.Jobs > temporal.MostJobs:
		return problem.Usage("--jobs is %d", o.Jobs).Cure("with --temporal give at most %d; for more, submit each --shard as a run of its own", temporal.MostJobs)
	case o.WorkerTimeout != 0 && o.WorkerTimeout < time.Second:
		return problem.Usage("--worker-timeout is %s", o.WorkerTimeout).Cure("give 1s or more")
	}
	return nil
}

// offer has a worker accept a new run before anything of it is stored, and takes the images that all workers must then have.
func (o Options) offer(ctx context.Context, server *temporal.Client, p *prepared) error {
	id, withdraw, err := runs.Offer{Version: runs.Version(), Plan: p.plan, Real: p.crew.real}.Post(o.Workspace)
	if err != nil {
		return err
	}
	defer withdraw()
	images, err := server.Offer(ctx, id, cmp.Or(o.WorkerTimeout, defaultWorkerTimeout))
	for name, a := range p.crew.agents {
		a.Setup.Image = images.Agents[name]
	}
	p.plan.Servers = images.Servers
	return err
}

// submission is one leg of a run, which workers play.
type submission struct {
	Options
	server *temporal.Client
	writer *runs.Writer
	intake *runs.Intake
	order  *runs.Order
}

// submit has workers play what the run lacks, or attaches to those that are at it.
func (o Options) submit(ctx context.Context, server *temporal.Client, w *runs.Writer, p prepared) (Summary, error) {
	in, err := w.Intake()
	if err != nil {
		return Summary{}, err
	}
	s := &submission{Options: o, server: server, writer: w, intake: in}
	if err = s.place(ctx, p); err == nil && s.order != nil {
		err = s.follow(ctx)
	}
	t := tallyOf(in)
	return t.summary(w.Run), err
}

// place finds the order that stands, or else makes one, unless nothing is due.
func (s *submission) place(ctx context.Context, p prepared) error {
	standing, err := s.writer.Standing()
	if err != nil {
		return err
	}
	terms := runs.Terms{Queue: s.server.Queue(), Jobs: cmp.Or(s.Jobs, submittedJobs), Timeout: cmp.Or(s.WorkerTimeout, defaultWorkerTimeout), Resume: s.Resume}
	switch {
	case standing != nil && s.agrees(standing.Terms) && sameBudgets(p.earlier.Setups, s.writer.Setups):
		s.order = standing
		s.note("attaching to the workers' leg that an earlier command began")
		return nil
	case standing != nil:
		s.note("the workers have this run on other terms; stopping that leg, to begin another")
		defer s.server.Withdraw(ctx, s.job(standing))
	}
	if err := s.settle(ctx, s.intake, terms.Timeout, func() {}); err != nil {
		return err
	}
	if halt := s.intake.Halt; halt != nil {
		s.note("the last leg was halted: %v", halt)
		s.intake.Halt = nil
	}
	keys := slices.Collect(due(s.writer.Plan, s.intake.Outcomes, s.Resume))
	if len(keys) == 0 {
		return nil
	}
	// Slow batches are short enough for each job to get several, so that few jobs are idle at the end.
	size := min(max(len(keys)/(8*terms.Jobs), 1), longestSlowBatch)
	if p.crew.quick() {
		size = quickBatch
	}
	s.order, err = s.writer.Order(terms, keys, size)
	return err
}

// agrees reports whether an order does what the options ask. What they leave out is as it was.
func (s *submission) agrees(t runs.Terms) bool {
	return t.Queue == s.server.Queue() && cmp.Or(s.Jobs, t.Jobs) == t.Jobs && cmp.Or(s.WorkerTimeout, t.Timeout) == t.Timeout && (t.Resume || !s.Resume)
}

func sameBudgets(a, b map[string]runs.Setup) bool {
	return maps.EqualFunc(a, b, func(a, b runs.Setup) bool { return a.Budget == b.Budget })
}

func (s *submission) job(o *runs.Order) temporal.Job {
	return temporal.Job{Run: s.writer.Name, Order: o.ID, Batches: o.Batches(), Jobs: o.Jobs, Span: temporal.Span, Timeout: o.Timeout}
}

// follow takes in the order's episodes until it ends. However that comes about, the workers stop and what they have is kept.
func (s *submission) follow(ctx context.Context) error {
	if s.Progress != nil {
		s.Progress(0, len(s.order.Places))
	}
	stopped := s.intake.Take(ctx, s.report)
	if _, over := s.intake.Progress(s.order); stopped == nil && !over {
		stopped = s.attend(ctx)
	}
	err := s.settle(context.WithoutCancel(ctx), s.intake, s.order.Timeout, s.report)
	s.server.Withdraw(ctx, s.job(s.order))
	done, _ := s.intake.Progress(s.order)
	if err = cmp.Or(s.intake.Halt, err); err != nil || done == len(s.order.Places) {
		return err
	}
	return cmp.Or[error](stopped, problem.Failed("the workflow has ended, but only %d of its %d episodes are in %s", done, len(s.order.Places), s.Workspace).
		Cure("see that each worker has this very folder as its workspace, and not a copy; then give the same command again"))
}

// attend has the workflow run, and reads the spools until it ends, a worker halts the order, or they hold all of it.
func (s *submission) attend(ctx context.Context) error {
	ctx, leave := context.WithCancel(ctx)
	ended := make(chan error, 1)
	var waiting sync.WaitGroup
	waiting.Go(func() { ended <- s.server.Submit(ctx, s.job(s.order)) })
	defer waiting.Wait()
	defer leave()
	for ticks := time.Tick(intakeEvery); s.order.Stands(); {
		if err := s.intake.Take(ctx, s.report); err != nil {
			return err
		}
		_, over := s.intake.Progress(s.order)
		if over { // the workflow gets a moment to end by itself, which it cannot if the workers have left
			ticks = time.After(2 * time.Second)
		}
		select {
		case err := <-ended:
			return err
		case <-ticks:
		}
		if over {
			return nil
		}
	}
	return problem.Failed("a worker has halted the run, and could not store its reason").Cure("see the workers' logs")
}

func (s *submission) report() {
	if done, _ := s.intake.Progress(s.order); s.Progress != nil && done > 0 {
		s.Progress(done, len(s.order.Places))
	}
	if used := s.intake.Used(); s.Spent != nil && used.Calls > 0 {
		s.Spent(used)
	}
}
