package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"vera/execute/internal/temporal"
	"vera/internal/evidence"
	"vera/internal/runs"
)

// lookEvery is how soon a worker ends an episode under way, once its order is stopped or its batch has passed to another.
const lookEvery = 200 * time.Millisecond

// shift is a worker's turn at one batch, and the ledger of its episodes.
type shift struct {
	order  *runs.Order
	spool  *runs.Spool
	cancel context.CancelFunc

	mu       sync.Mutex
	finished int
	halted   error
}

// work plays what is left of a batch, one episode after another.
func (w *worker) work(ctx context.Context, l *leg, batch int, leave func() bool) (temporal.Result, error) {
	if !l.order.Vacant(batch, func() bool { return ctx.Err() != nil || leave() }) {
		return temporal.HandedBack, nil
	}
	spool, err := l.order.Begin(batch)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &shift{order: l.order, spool: spool, cancel: cancel}
	var watching sync.WaitGroup
	watching.Go(func() { s.watch(ctx) })
	for _, key := range spool.Due {
		if ctx.Err() != nil || leave() || !s.wanted() {
			break
		}
		if err := l.episode(ctx, s, key); err != nil && !errors.Is(err, context.Canceled) {
			s.halt(err)
		}
	}
	cancel()
	watching.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	// A model's own words may be in the reason, so it goes by the spool, and not through Temporal.
	if s.halted != nil {
		w.note("halting the run: %v", s.halted)
		s.halted = fmt.Errorf("at the worker %s: %w", w.name, s.halted)
	}
	done := s.finished == len(spool.Due)
	switch err := spool.Close(done, s.halted); {
	case err != nil:
		return "", err
	case s.halted != nil || !l.order.Stands():
		return temporal.Stopped, nil
	case done:
		return temporal.Done, nil
	}
	return temporal.HandedBack, nil
}

// wanted asks the shared folder, which answers also when the Temporal server is away, or has given this worker up.
func (s *shift) wanted() bool { return s.order.Stands() && !s.spool.Relieved() }

func (s *shift) watch(ctx context.Context) {
	for ticks := time.Tick(lookEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if s.spool.Pulse(); !s.wanted() {
			s.cancel()
		}
	}
}

// nextTry leaves the number to the submitter, which alone sees every try.
func (s *shift) nextTry(runs.Key) int { return 0 }

func (s *shift) keep(e runs.Episode, log evidence.Log) (runs.Episode, error) {
	return s.spool.AppendTry(e, log)
}

func (s *shift) count(runs.Episode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finished++
}

// spend has nothing to add: the submitter counts what is in the evidence.
func (s *shift) spend(Usage) {}

func (s *shift) halt(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.halted = cmp.Or(s.halted, cause)
	s.cancel()
	_ = s.order.Stop() // failing that, the end of the workflow stops the others
}
