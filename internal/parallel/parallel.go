// Package parallel spreads a stage's work over the cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Group runs pieces of work, a few at a time, and stops at the first error.
type Group struct {
	ctx, outer context.Context
	group      *errgroup.Group
	progress   func(done, total int)

	mu          sync.Mutex
	done, total int
}

// New starts a group for total pieces. With 0 jobs it takes two for each core, since a piece spends half of its
// time waiting for a verifier. progress may be nil, and is never called twice at once.
func New(ctx context.Context, jobs, total int, progress func(done, total int)) *Group {
	g := &Group{outer: ctx, total: total, progress: progress}
	g.group, g.ctx = errgroup.WithContext(ctx)
	g.group.SetLimit(cmp.Or(jobs, 2*runtime.GOMAXPROCS(0)))
	return g
}

// Go waits for a free place and starts work. It reports false once the group has stopped.
func (g *Group) Go(work func(context.Context) error) bool {
	g.group.Go(func() error {
		if err := g.ctx.Err(); err != nil {
			return err
		}
		if err := work(g.ctx); err != nil {
			return err
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.done++; g.progress != nil {
			g.progress(g.done, g.total)
		}
		return nil
	})
	return g.ctx.Err() == nil
}

// Wait returns the first error, once all work has ended.
func (g *Group) Wait() error { return cmp.Or(g.group.Wait(), g.outer.Err()) }

// InOrder spreads the pieces of work that produce yields over the cores, and passes their results to collect one at a time, in
// that order. Only a few results are held at once.
func InOrder[T any](ctx context.Context, produce func(yield func(work func(context.Context) (T, error)) error) error, collect func(T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	results := make(chan chan T, 8*runtime.GOMAXPROCS(0))
	group.Go(func() error {
		defer close(results)
		return produce(func(work func(context.Context) (T, error)) error {
			result := make(chan T, 1)
			select {
			case results <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				value, err := work(ctx)
				if err == nil {
					result <- value
				}
				return err
			})
			return nil
		})
	})
	group.Go(func() error {
		for result := range results {
			select {
			case value := <-result:
				if err := collect(value); err != nil {
					return err
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}

// Each does work for each index below n.
func Each(ctx context.Context, jobs, n int, progress func(done, total int), work func(ctx context.Context, i int) error) error {
	g := New(ctx, jobs, n, progress)
	for i := range n {
		if !g.Go(func(ctx context.Context) error { return work(ctx, i) }) {
			break
		}
	}
	return g.Wait()
}

// Map is InOrder for the indexes below n.
func Map[T any](ctx context.Context, n int, work func(ctx context.Context, i int) (T, error), collect func(T) error) error {
	return InOrder(ctx, func(yield func(func(context.Context) (T, error)) error) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = yield(func(ctx context.Context) (T, error) { return work(ctx, i) })
		}
		return err
	}, collect)
}
