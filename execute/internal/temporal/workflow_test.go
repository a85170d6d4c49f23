package temporal

import (
	"context"
	"sync"
	"testing"
	"time"

	enumspb "go.temporal.io/api/enums/v1"

	"vera/internal/testenv"
)

// counter plays nothing. It hands each tenth batch back once.
type counter struct {
	mu    sync.Mutex
	plays map[int]int
}

func (*counter) Accept(context.Context, string) (Images, error) { return Images{}, nil }

func (c *counter) Play(_ context.Context, b Batch, _ func() bool) (Result, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.plays[b.Number]++; b.Number%10 == 9 && c.plays[b.Number] == 1 {
		return HandedBack, nil
	}
	return Done, nil
}

type history struct{ events, bytes, mostPending int }

// play has a real server see a job through, checks that each batch was played, and returns the job's histories.
func play(t testing.TB, job Job) (histories []history) {
	c, err := Dial(t.Context(), testenv.Temporal(t), "default", "", t.Logf)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	ctx, stop := context.WithCancel(t.Context())
	w, served := &counter{plays: map[int]int{}}, make(chan error)
	go func() { served <- c.Serve(ctx, w, 16, 0, func() {}) }()
	job.Run, job.Order, job.Timeout = "nightly", "ABCDEFGHIJKL", time.Minute
	err = c.Submit(ctx, job)
	stop()
	if stopped := <-served; err != nil || stopped != nil {
		t.Fatal(err, stopped)
	}
	for batch := range job.Batches {
		if want := 1 + batch%10/9; w.plays[batch] != want {
			t.Errorf("batch %d was played %d times, want %d", batch, w.plays[batch], want)
		}
	}
	state, err := c.sdk.DescribeWorkflowExecution(t.Context(), job.workflow(), "")
	if err != nil {
		t.Fatal(err)
	}
	for run := state.WorkflowExecutionInfo.FirstRunId; run != ""; {
		var h history
		h, run = read(t, c, job, run)
		histories = append(histories, h)
	}
	return histories
}

func read(t testing.TB, c *Client, job Job, run string) (h history, next string) {
	pending := 0
	for events := c.sdk.GetWorkflowHistory(t.Context(), job.workflow(), run, false, enumspb.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		e, err := events.Next()
		if err != nil {
			t.Fatal(err)
		}
		switch e.EventType {
		case enumspb.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED:
			pending++
		case enumspb.EVENT_TYPE_ACTIVITY_TASK_COMPLETED:
			pending--
		}
		h = history{h.events + 1, h.bytes + e.Size(), max(h.mostPending, pending)}
		next = e.GetWorkflowExecutionContinuedAsNewEventAttributes().GetNewExecutionRunId()
	}
	return h, next
}

func TestALongJobIsSpreadOverShortHistories(t *testing.T) {
	histories := play(t, Job{Batches: 25, Jobs: 4, Span: 10})
	if len(histories) != 3 {
		t.Errorf("got %+v", histories)
	}
	for _, h := range histories {
		if h.mostPending != 4 || h.events > 6*10+5 {
			t.Errorf("got %+v", h)
		}
	}
}

// BenchmarkHistory fills one history of the real length with batches that do nothing, and begins a second.
func BenchmarkHistory(b *testing.B) {
	began := time.Now()
	full := play(b, Job{Batches: Span, Jobs: 200, Span: Span})[0]
	b.ReportMetric(Span*1.1/time.Since(began).Seconds(), "batches/s")
	b.ReportMetric(float64(full.events)/Span, "events/batch")
	b.ReportMetric(float64(full.bytes)/Span, "B/batch")
}
