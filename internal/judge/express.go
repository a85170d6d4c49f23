package judge

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// express is a child that many verdicts share. Their questions queue up in its pipe, which spares both processes most of their
// waking and sleeping. If it dies or stalls, nobody is blamed: each question is asked again of a child of its own.
type express struct {
	mu    sync.Mutex
	queue *queue // nil until the first question
}

type queue struct {
	*child
	// waiting has a ticket for each question, in their order. One that gets no answer is closed.
	waiting chan chan findings
	dead    atomic.Bool
	ended   chan struct{}
}

func (x *express) ask(ctx context.Context, q question, patience time.Duration) (found findings, answered bool) {
	ticket := make(chan findings, 1)
	x.send(q, ticket, patience)
	select {
	case found, answered = <-ticket:
	case <-ctx.Done():
	}
	return found, answered
}

func (x *express) send(q question, ticket chan findings, patience time.Duration) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.queue == nil || x.queue.dead.Load() {
		x.drop()
		c, err := start()
		if err != nil { // the next try reports it
			close(ticket)
			return
		}
		x.queue = &queue{child: c, waiting: make(chan chan findings, 256), ended: make(chan struct{})}
		go x.queue.deliver(patience)
	}
	q.Express = true
	x.queue.waiting <- ticket
	if x.queue.questions.Encode(q) != nil {
		x.queue.kill()
	}
}

func (q *queue) deliver(patience time.Duration) {
	defer close(q.ended)
	stalled := time.AfterFunc(patience, q.kill)
	stalled.Stop()
	for ticket := range q.waiting {
		var found findings
		stalled.Reset(patience)
		if q.dead.Load() || q.answers.Decode(&found) != nil {
			q.dead.Store(true)
			q.kill()
			close(ticket)
		} else {
			ticket <- found
		}
		stalled.Stop()
	}
	q.end()
}

// drop ends the child, once it has answered or failed what it was asked.
func (x *express) drop() {
	if x.queue != nil {
		close(x.queue.waiting)
		<-x.queue.ended
		x.queue = nil
	}
}

func (x *express) close() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.drop()
}
