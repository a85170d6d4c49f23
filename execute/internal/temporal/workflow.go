package temporal

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"vera/internal/runs"
)

// Workers replay the histories that others began. So a change to the steps of a workflow needs a new name for it.
const (
	offerWorkflow  = "vera-offer-1"
	runWorkflow    = "vera-run-1"
	acceptActivity = "accept"
	playActivity   = "play"
)

const (
	// MostJobs is half of the 2,000 pending activities that a server allows a workflow.
	MostJobs = 1000
	// Span is how many batches one history holds. At up to six events each, that is below the 10,240 at which a server warns.
	Span = 1600
	// mostAttempts keeps a batch that kills each worker from being paid for without end.
	mostAttempts = 10
)

// Job is an order, as its workflow knows it.
type Job struct {
	Run   string `json:"run"`
	Order string `json:"order"`
	// The batches from Next up to Batches are yet to be played, and Again those that a worker has handed back.
	Next    int   `json:"next"`
	Batches int   `json:"batches"`
	Again   []int `json:"again,omitempty"`
	// Jobs bounds the batches under way, Span those in one history, and Timeout the silence of a worker that has one.
	Jobs    int           `json:"jobs"`
	Span    int           `json:"span"`
	Timeout time.Duration `json:"timeout"`
}

func (j Job) workflow() string { return "vera/" + j.Run + "/" + j.Order }

// Batch is one activity.
type Batch struct {
	Run    string `json:"run"`
	Order  string `json:"order"`
	Number int    `json:"number"`
}

// Result says how a worker left a batch.
type Result string

// The results.
const (
	Done       Result = "done"
	HandedBack Result = "handed back" // for another worker to finish
	Stopped    Result = "stopped"     // with the whole order
)

// Images are what a worker's engine has for a run: the id for each agent that needs one, and the real servers.
type Images struct {
	Agents  map[string]string      `json:"agents,omitempty"`
	Servers map[string]runs.Server `json:"servers,omitempty"`
}

type offer struct {
	ID      string        `json:"id"`
	Timeout time.Duration `json:"timeout"`
}

// heeding makes heartbeats the only limit on an activity's time, since its episodes have their own.
func heeding(ctx workflow.Context, timeout time.Duration) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 365 * 24 * time.Hour, HeartbeatTimeout: timeout, DisableEagerExecution: true,
		RetryPolicy: &temporal.RetryPolicy{BackoffCoefficient: 1, MaximumAttempts: mostAttempts},
	})
}

func offerRun(ctx workflow.Context, o offer) (images Images, err error) {
	err = workflow.ExecuteActivity(heeding(ctx, o.Timeout), acceptActivity, o.ID).Get(ctx, &images)
	return images, err
}

// playRun keeps up to job.Jobs batches under way, and continues as new before its history grows long.
func playRun(ctx workflow.Context, job Job) (err error) {
	ctx = heeding(ctx, job.Timeout)
	var begun, running int
	var stopped bool
	left := func() bool { return job.Next < job.Batches || len(job.Again) > 0 }
	ends := workflow.NewSelector(ctx)
	begin := func() {
		batch := Batch{job.Run, job.Order, job.Next}
		if len(job.Again) > 0 {
			batch.Number, job.Again = job.Again[0], job.Again[1:]
		} else {
			job.Next++
		}
		begun, running = begun+1, running+1
		ends.AddFuture(workflow.ExecuteActivity(ctx, playActivity, batch), func(f workflow.Future) {
			var result Result
			err = f.Get(ctx, &result)
			if running, stopped = running-1, result == Stopped; result == HandedBack {
				job.Again = append(job.Again, batch.Number)
			}
		})
	}
	for err == nil && !stopped {
		switch {
		case left() && running < job.Jobs && begun < job.Span:
			begin()
		case running > 0:
			ends.Select(ctx)
		case left():
			return workflow.NewContinueAsNewError(ctx, runWorkflow, job)
		default:
			return nil
		}
	}
	return err
}
