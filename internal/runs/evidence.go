package runs

import (
	"context"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/evidence"
	"vera/internal/parallel"
)

// Map has work make something of the log of each of these episodes, on all cores. collect gets the results one at a time, in
// the order in which the episodes were stored.
func Map[T any](ctx context.Context, r *Run, episodes []Episode, work func(context.Context, Episode, evidence.Log) (T, error), collect func(T) error) error {
	return MapIf(ctx, r, episodes, func(Episode) bool { return true }, work, collect)
}

// MapIf is Map for those of the episodes that keep accepts. It spares a large run a second list.
func MapIf[T any](ctx context.Context, r *Run, episodes []Episode, keep func(Episode) bool,
	work func(context.Context, Episode, evidence.Log) (T, error), collect func(T) error,
) error {
	wanted := map[[2]int]bool{}
	for _, e := range episodes {
		if keep(e) {
			wanted[e.place] = true
		}
	}
	return parallel.InOrder(ctx, func(yield func(func(context.Context) (T, error)) error) error {
		_, err := r.walk(func(place [2]int, data []byte) error {
			if !wanted[place] {
				return nil
			}
			return yield(func(ctx context.Context) (none T, _ error) {
				var stored record
				if err := fastjson.Unmarshal(data, &stored); err != nil {
					return none, damaged(r.segment(place[0]), err)
				}
				if err := stored.Evidence.Check(); err != nil {
					return none, damaged(r.segment(place[0]), err)
				}
				return work(ctx, stored.Episode, stored.Evidence)
			})
		})
		return err
	}, collect)
}

// Evidence visits the logs of these episodes one at a time, in the order in which they were stored.
func (r *Run) Evidence(ctx context.Context, episodes []Episode, visit func(Episode, evidence.Log) error) error {
	return Map(ctx, r, episodes,
		func(_ context.Context, e Episode, log evidence.Log) (record, error) { return record{e, log}, nil },
		func(stored record) error { return visit(stored.Episode, stored.Evidence) })
}
