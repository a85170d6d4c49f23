package archive

import (
	"cmp"
	"context"
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/review"
)

// Snapshot is a workspace's benchmark as it stands, less the rejected cases.
type Snapshot struct {
	// Cases are sorted by id.
	Cases []Case
	// Rejected counts the cases that still have a folder, and were left out.
	Rejected int

	workspace string
	benchmark *casefile.Benchmark // nil if no compile made the cases
	reviews   review.Set
}

// Take reads a workspace's cases. It takes no lock, and fails if a compile has not finished.
func Take(ctx context.Context, workspace string) (*Snapshot, error) {
	return take(ctx, workspace, func(review.Decision) bool { return true })
}

// take reads only the cases whose decision, which is zero if there is none, is wanted.
func take(ctx context.Context, workspace string, wanted func(review.Decision) bool) (s *Snapshot, err error) {
	s = &Snapshot{workspace: workspace}
	if s.benchmark, err = casefile.ReadBenchmark(workspace); err != nil {
		return nil, err
	}
	defer func(before *casefile.Benchmark) { err = cmp.Or(casefile.CheckSteady(workspace, before), err) }(s.benchmark)
	if s.reviews, err = review.Read(workspace); err != nil {
		return nil, err
	}
	present, err := casefile.Select(workspace)
	if err != nil {
		return nil, err
	}
	ids := slices.DeleteFunc(slices.Clone(present), s.reviews.Rejected)
	s.Rejected = len(present) - len(ids)
	ids = slices.DeleteFunc(ids, func(id string) bool { return !wanted(s.reviews[id]) })

	s.Cases = make([]Case, len(ids))
	err = parallel.Each(ctx, 0, len(ids), nil, func(_ context.Context, i int) error {
		c, err := casefile.Load(workspace, ids[i])
		if err == nil {
			s.Cases[i] = light(c)
		}
		return err
	})
	return s, err
}

// checkWhole refuses a benchmark that has lost a folder, since it would be smaller without anyone's decision.
func (s *Snapshot) checkWhole() error {
	if s.benchmark == nil {
		return nil
	}
	var lost []string
	for _, e := range s.benchmark.Cases {
		if _, there := Find(s.Cases, e.ID); !there && !s.reviews.Rejected(e.ID) {
			lost = append(lost, e.ID)
		}
	}
	if lost == nil {
		return nil
	}
	return problem.Failed("the benchmark has lost the folder of %s, first %s", display.Count(len(lost), "case"), slices.Min(lost)).
		Cure("run `vera compile` to make it again, or leave it out with `vera cases reject`")
}

// Find looks up a case among some that are sorted by id.
func Find(cases []Case, id string) (Case, bool) {
	i, found := slices.BinarySearchFunc(cases, id, func(c Case, id string) int { return cmp.Compare(c.ID, id) })
	if !found {
		return Case{}, false
	}
	return cases[i], true
}
