// Package temporal hands the batches of a run to workers through a Temporal server. It knows nothing of episodes: all
// that passes through it is names, numbers, and a worker's reason for refusing a run.
package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/temporal"

	"vera/internal/display"
	"vera/internal/problem"
)

const (
	defaultQueue = "vera"
	// callTime bounds one call to the server, with the SDK's own retries.
	callTime = 10 * time.Second
	// lookEvery is how often a submitter asks whether any worker has its work.
	lookEvery = 2 * time.Second
)

// Client is a connection to one task queue.
type Client struct {
	sdk                       client.Client
	address, namespace, queue string
	note                      func(string, ...any)
}

// Dial connects to the address, and never to a default one. TLS, the API key and a namespace that is left out come from the
// SDK's TEMPORAL_ variables. note is told when the server or the workers are missed.
func Dial(ctx context.Context, address, namespace, queue string, note func(string, ...any)) (*Client, error) {
	if host, port, err := net.SplitHostPort(address); err != nil || host == "" || port == "" {
		return nil, problem.Usage("%q is not the address of a Temporal server", address).Cure("give --temporal HOST:PORT, such as localhost:7233")
	}
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{DisableFile: true})
	if err != nil {
		return nil, problem.Usage("cannot use the settings for Temporal: %w", err).Cure("check the TEMPORAL_ variables")
	}
	c := &Client{address: address, namespace: cmp.Or(namespace, options.Namespace, client.DefaultNamespace), queue: cmp.Or(queue, defaultQueue), note: note}
	options.HostPort, options.Namespace, options.Logger = c.address, c.namespace, &logger{note: note}
	call, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if c.sdk, err = client.DialContext(call, options); err != nil {
		return nil, cmp.Or(ctx.Err(), c.fault(err))
	}
	// A wrong namespace or key is to show now, and not once the cases are proven.
	if _, err = c.sdk.DescribeTaskQueue(call, c.queue, enumspb.TASK_QUEUE_TYPE_WORKFLOW); err != nil {
		c.Close()
		return nil, cmp.Or(ctx.Err(), c.fault(err))
	}
	return c, nil
}

// Close drops the connection, and leaves any workflow running.
func (c *Client) Close() { c.sdk.Close() }

// Queue names the task queue in full.
func (c *Client) Queue() string { return c.address + "/" + c.namespace + "/" + c.queue }

// fault words the SDK's error without wrapping it, since one of its own cancellations would pass for the user's.
func (c *Client) fault(err error) error {
	if errors.As(err, new(*serviceerror.NamespaceNotFound)) {
		return problem.Failed("the Temporal server at %s has no namespace %s", c.address, c.namespace).
			Cure("name another with --namespace, or make it with `temporal operator namespace create`")
	}
	return problem.Failed("cannot use the Temporal server at %s: %s", c.address, err.Error()).
		Cure("check --temporal, that the server runs, and TEMPORAL_TLS and TEMPORAL_API_KEY if it needs them")
}

// Offer has one worker accept or refuse the offer of that id. It waits for as long as there is none.
func (c *Client) Offer(ctx context.Context, id string, timeout time.Duration) (images Images, err error) {
	workflow := "vera-offer/" + id
	if err = c.await(ctx, workflow, offerWorkflow, offer{id, timeout}, &images); ctx.Err() != nil {
		c.terminate(ctx, workflow)
	}
	return images, err
}

// Submit starts the job's workflow, or attaches to it if it runs, and waits for its end. It goes on after ctx has ended.
func (c *Client) Submit(ctx context.Context, job Job) error {
	return c.await(ctx, job.workflow(), runWorkflow, job, nil)
}

// Withdraw ends the job's workflow, if it runs and the server can be reached. Otherwise the first worker that finds the order gone does.
func (c *Client) Withdraw(ctx context.Context, job Job) { c.terminate(ctx, job.workflow()) }

func (c *Client) terminate(ctx context.Context, workflow string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	_ = c.sdk.TerminateWorkflow(ctx, workflow, "", "the submitter withdrew it")
}

func (c *Client) await(ctx context.Context, id, kind string, argument, result any) error {
	call, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	_, err := c.sdk.ExecuteWorkflow(call, client.StartWorkflowOptions{
		ID: id, TaskQueue: c.queue, WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, kind, argument)
	if err != nil {
		return cmp.Or(ctx.Err(), c.fault(err))
	}
	watching, stop := context.WithCancel(ctx)
	watched := make(chan struct{})
	go func() { defer close(watched); c.watch(watching, id) }()
	defer func() { stop(); <-watched }()
	for {
		err := c.sdk.GetWorkflow(ctx, id, "").Get(ctx, result)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.As(err, new(*temporal.WorkflowExecutionError)):
			return ended(id, err)
		case errors.As(err, new(*serviceerror.NotFound)):
			return problem.Failed("the Temporal server at %s has lost the workflow %s", c.address, id).Cure("give the same command again")
		}
		select { // the server is away, as watch says, and may come back
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// ended explains a workflow that did not complete.
func ended(id string, err error) error {
	var told problem.Told
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.Type() == refusal && failure.Details(&told) == nil {
		return told.Err()
	}
	switch {
	case errors.As(err, new(*temporal.TerminatedError)), errors.As(err, new(*temporal.CanceledError)):
		return problem.Failed("the workflow %s was stopped on the Temporal server", id).Cure("give the same command again to go on")
	case errors.As(err, new(*temporal.TimeoutError)):
		return problem.Failed("%d workers in a row died or fell silent at the same work", mostAttempts).
			Cure("see their logs and their memory, or raise --worker-timeout")
	}
	return problem.Failed("%s", err.Error()).Cure("see the workers' logs")
}

// watch says once for each spell that no worker has any of the workflow's work, or that the server does not answer.
func (c *Client) watch(ctx context.Context, id string) {
	var said, before string
	for ticks := time.Tick(lookEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		call, cancel := context.WithTimeout(ctx, callTime)
		state, err := c.sdk.DescribeWorkflowExecution(call, id, "")
		cancel()
		var trouble string
		switch {
		case err != nil:
			trouble = fmt.Sprintf("the Temporal server at %s does not answer; waiting for it", c.address)
		case !slices.ContainsFunc(state.PendingActivities, started):
			trouble = fmt.Sprintf("no worker is free on the task queue %s; waiting for one, such as `vera worker --temporal %s` with this workspace", c.queue, c.address)
		}
		// One look may fall between two batches, so it takes two with nothing done in between.
		now := fmt.Sprint(trouble, state.GetWorkflowExecutionInfo().GetHistoryLength())
		if trouble == "" {
			said = ""
		} else if now == before && trouble != said && ctx.Err() == nil {
			said = trouble
			c.note("%s", display.Line(trouble))
		}
		before = now
	}
}

func started(a *workflowpb.PendingActivityInfo) bool {
	return a.State == enumspb.PENDING_ACTIVITY_STATE_STARTED
}
