// Package parallel spreads a stage's work over the cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each does work for each index below n, begins them in order, and stops at the first error. With 0 jobs it takes two for each
// core, since a piece spends half of its time waiting for a verifier. progress may be nil, and is never called twice at once.
func Each(outer context.Context, jobs, n int, progress func(done, total int), work func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(outer)
	var next atomic.Int64
	var mu sync.Mutex
	done := 0
	// A goroutine for each piece would grow a new stack each time.
	for range min(n, max(1, cmp.Or(jobs, 2*runtime.GOMAXPROCS(0)))) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := work(ctx, i); err != nil {
					return err
				}
				mu.Lock()
				if done++; progress != nil {
					progress(done, n)
				}
				mu.Unlock()
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), outer.Err())
}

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

// Map is InOrder for the indexes below n.
func Map[T any](ctx context.Context, n int, work func(ctx context.Context, i int) (T, error), collect func(T) error) error {
	return InOrder(ctx, func(yield func(func(context.Context) (T, error)) error) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = yield(func(ctx context.Context) (T, error) { return work(ctx, i) })
		}
		return err
	}, collect)
}
