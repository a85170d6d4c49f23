package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"vera/execute/internal/temporal"
	"vera/internal/config"
	"vera/internal/display"
	"vera/internal/errand"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
)

// Work plays the episodes that submitters put on o.Temporal, until ctx ends. Those that then outlast the grace are
// handed back. Of o it reads Workspace, Temporal, Jobs, Config, BaseURL, ControlModel and Note.
func Work(ctx context.Context, o Options, own errand.Worker) error {
	if _, err := config.Load(o.Config); err != nil {
		return err
	}
	if info, err := os.Stat(o.Workspace); err != nil || !info.IsDir() {
		return problem.Failed("there is no workspace %s", o.Workspace).Cure("give -w the folder that the submitter has as its workspace, or make it first")
	}
	server, err := temporal.Dial(ctx, o.Temporal.Address, o.Temporal.Namespace, o.Temporal.TaskQueue, o.note)
	if err != nil {
		return err
	}
	defer server.Close()
	host, _ := os.Hostname() // it only helps to find the worker
	w := &worker{
		Options: Options{Workspace: o.Workspace, Config: o.Config, BaseURL: o.BaseURL, ControlModel: o.ControlModel, Note: o.Note},
		name:    fmt.Sprintf("%d@%s", os.Getpid(), host), allowed: own.Allow, judge: judge.New(), legs: map[string]*leg{},
	}
	defer w.judge.Close()
	defer w.dropIdle(0)
	var tidying sync.WaitGroup
	defer tidying.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	tidying.Go(func() { w.tidy(ctx) })
	jobs := cmp.Or(o.Jobs, max(modelJobs, 2*runtime.GOMAXPROCS(0)))
	return server.Serve(ctx, w, jobs, own.Grace, func() {
		o.note("worker %s plays up to %s at once from %s", w.name, display.Count(jobs, "episode"), server.Queue())
	})
}

// worker has only its own settings. A run says what to play, and never where a key goes.
type worker struct {
	Options
	name    string
	allowed []string
	judge   *judge.Judge

	mu   sync.Mutex
	legs map[string]*leg // by the id of the order
	// memory is one for all legs, as the engine is.
	memory *semaphore.Weighted
}

// leg is an order that a worker is ready to play. It is kept between batches, with its cases, connections and servers.
type leg struct {
	*runner
	order *runs.Order
	err   error

	opened sync.Once
	users  int
	used   time.Time
}

// keepLegs is how long a leg outlasts its last batch.
const keepLegs = 30 * time.Second

// Accept readies a crew for the offer, and lets it go again.
func (w *worker) Accept(ctx context.Context, id string) (images temporal.Images, err error) {
	offer, err := runs.ReadOffer(w.Workspace, id)
	if err != nil {
		return images, w.refusal(w.unseen(err))
	}
	c, err := w.vet(ctx, offer)
	if err != nil {
		return images, w.refusal(err)
	}
	defer c.close()
	c.describe(&offer.Plan)
	images = temporal.Images{Agents: map[string]string{}, Servers: offer.Plan.Servers}
	for name, setup := range offer.Plan.Setups {
		if setup.Image != "" {
			images.Agents[name] = setup.Image
		}
	}
	return images, nil
}

// Play works a shift at the batch.
func (w *worker) Play(ctx context.Context, b temporal.Batch, leave func() bool) (result temporal.Result, err error) {
	l, release := w.leg(b.Order)
	defer release()
	l.opened.Do(func() { l.order, l.runner, l.err = w.open(context.WithoutCancel(ctx), b) })
	if err = l.err; err == nil {
		result, err = w.work(ctx, l, b.Number, leave)
	}
	if errors.Is(err, runs.ErrStopped) {
		return temporal.Stopped, nil
	}
	return result, w.refusal(err)
}

func (w *worker) leg(order string) (l *leg, release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	l = cmp.Or(w.legs[order], &leg{})
	w.legs[order] = l
	l.users++
	return l, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if l.users, l.used = l.users-1, time.Now(); l.err != nil && w.legs[order] == l {
			delete(w.legs, order) // what was missing may be mended by the next time
		}
	}
}

func (w *worker) open(ctx context.Context, b temporal.Batch) (*runs.Order, *runner, error) {
	run, err := runs.Find(w.Workspace, b.Run)
	if run == nil || err != nil {
		return nil, nil, w.unseen(cmp.Or(err, fs.ErrNotExist))
	}
	order, err := run.FindOrder(b.Order)
	if err != nil {
		return nil, nil, w.unseen(err)
	}
	harness, err := run.Harness()
	if err != nil {
		return nil, nil, err
	}
	c, err := w.vet(ctx, runs.Offer{Version: harness.Version, Plan: run.Plan})
	if err != nil {
		return nil, nil, err
	}
	r, err := w.runnerOf(ctx, run, c)
	if err != nil {
		c.close()
		return nil, nil, err
	}
	w.note("playing the run %s", run.Name)
	return order, r, nil
}

func (w *worker) runnerOf(ctx context.Context, run *runs.Run, c *crew) (*runner, error) {
	cases, err := run.Shelf()
	if err = cmp.Or(err, w.allowsServers(cases.Served)); err != nil {
		return nil, err
	}
	c.sweep(ctx, w.note)
	r, err := w.newRunner(ctx, w.judge, c, &run.Plan, cases, 0)
	if err == nil && r.memory != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.memory = cmp.Or(w.memory, r.memory)
		r.memory = w.memory
	}
	return r, err
}

// unseen words the absence of what a submitter has just written.
func (w *worker) unseen(err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	dir, _ := filepath.Abs(w.Workspace)
	return problem.Failed("it does not see the run in its workspace %s", dir).
		Cure("give each worker of this task queue the submitter's workspace with -w, on a shared file system")
}

// refusal names the worker in an error, which goes to the submitter by way of the workflow's history. So it has only the first line:
// the rest may be a server's log.
func (w *worker) refusal(err error) error {
	if err == nil {
		return nil
	}
	w.note("cannot take a run: %v", err)
	told := problem.Tell(err)
	if first, _, more := strings.Cut(told.Message, "\n"); more {
		told.Message = first + " (the worker's log has the rest)"
		err = told.Err()
	}
	return fmt.Errorf("the worker %s cannot take the run: %w", w.name, err)
}

func (w *worker) tidy(ctx context.Context) {
	for ticks := time.Tick(keepLegs / 3); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			w.dropIdle(keepLegs)
		}
	}
}

func (w *worker) dropIdle(after time.Duration) {
	var idle []*leg
	w.mu.Lock()
	for id, l := range w.legs {
		if l.users == 0 && time.Since(l.used) >= after {
			idle = append(idle, l)
			delete(w.legs, id)
		}
	}
	w.mu.Unlock()
	for _, l := range idle {
		l.close()
	}
}
