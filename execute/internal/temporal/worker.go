package temporal

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"vera/internal/problem"
)

// refusal is the type of a failure that holds a problem.Told.
const refusal = "refusal"

// Worker does the activities. An error of either ends the workflow and reaches the submitter, so it must hold no evidence.
type Worker interface {
	// Accept checks that the offer of that id can be run here.
	Accept(ctx context.Context, offer string) (Images, error)
	// Play stops at once when ctx ends, and after the episode under way once leave reports true.
	Play(ctx context.Context, batch Batch, leave func() bool) (Result, error)
}

// Serve does up to jobs activities at once until ctx ends. Episodes under way then have grace to end. ready is called once it takes work.
func (c *Client) Serve(ctx context.Context, w Worker, jobs int, grace time.Duration, ready func()) error {
	lasting, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	fatal := make(chan error, 1)
	sdk := worker.New(c.sdk, c.queue, worker.Options{
		MaxConcurrentActivityExecutionSize: jobs,
		// A stopped episode still has its containers to remove and its evidence to judge.
		WorkerStopTimeout: grace + 5*time.Minute,
		// The defaults would take a busy machine for a stuck workflow, and wait long for a dead worker that had it cached.
		DeadlockDetectionTimeout: time.Minute, StickyScheduleToStartTimeout: time.Second,
		OnFatalError: func(err error) {
			select {
			case fatal <- err:
			default:
			}
		},
	})
	sdk.RegisterWorkflowWithOptions(offerRun, workflow.RegisterOptions{Name: offerWorkflow})
	sdk.RegisterWorkflowWithOptions(playRun, workflow.RegisterOptions{Name: runWorkflow})
	sdk.RegisterActivityWithOptions(func(task context.Context, id string) (Images, error) {
		h := c.beat(lasting, task)
		defer h.stop()
		images, err := w.Accept(h.ctx, id)
		return images, h.failure(err)
	}, activity.RegisterOptions{Name: acceptActivity})
	sdk.RegisterActivityWithOptions(func(task context.Context, batch Batch) (Result, error) {
		h := c.beat(lasting, task)
		defer h.stop()
		result, err := w.Play(h.ctx, batch, func() bool { return ctx.Err() != nil || h.lost.Load() })
		return result, h.failure(err)
	}, activity.RegisterOptions{Name: playActivity})
	err := sdk.Start()
	if err != nil {
		return c.fault(err)
	}
	ready()
	select {
	case <-ctx.Done():
	case err = <-fatal:
		err = c.fault(err)
	}
	defer time.AfterFunc(grace, cut).Stop()
	sdk.Stop()
	return err
}

// heart tells the server that an activity is alive. The SDK's own heartbeats would cancel it when the server is away for
// a moment, and the episode under way would be paid for again.
type heart struct {
	// ctx ends if the workflow is cancelled.
	ctx  context.Context
	stop func()
	// lost is set once the server no longer knows the activity: it has timed out, or its workflow is over.
	lost atomic.Bool
}

func (c *Client) beat(parent, task context.Context) *heart {
	info := activity.GetInfo(task)
	ctx, cancel := context.WithCancel(parent)
	// It beats on after ctx has ended, since an episode takes time to stop.
	alive, die := context.WithCancel(context.WithoutCancel(parent))
	var beating sync.WaitGroup
	h := &heart{ctx: ctx, stop: func() { cancel(); die(); beating.Wait() }}
	beating.Go(func() {
		for ticks := time.Tick(info.HeartbeatTimeout / 5); ; {
			select {
			case <-alive.Done():
				return
			case <-ticks:
			}
			switch err := c.sdk.RecordActivityHeartbeat(alive, info.TaskToken); {
			case temporal.IsCanceledError(err):
				cancel()
			case errors.As(err, new(*serviceerror.NotFound)):
				h.lost.Store(true)
			}
		}
	})
	return h
}

// failure makes an error final, unless it came of being stopped: then another worker is to try.
func (h *heart) failure(err error) error {
	if err == nil || h.ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return err
	}
	return temporal.NewNonRetryableApplicationError(err.Error(), refusal, nil, problem.Tell(err))
}
