package ingest

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"vera/internal/store"
)

// shelf is the workspace's papers while records are folded into them. Changes are counted at the
// end, so a source that has one paper twice, in two wordings, changes nothing the second time.
type shelf struct {
	before, now map[string]store.Paper
}

func newShelf(stored []store.Paper) *shelf {
	before := make(map[string]store.Paper, len(stored))
	for _, p := range stored {
		before[p.ID] = p
	}
	return &shelf{before: before, now: maps.Clone(before)}
}

// put lets the later record win, unless it is known to be an older version. What it leaves out is kept.
func (s *shelf) put(p store.Paper) {
	old, known := s.now[p.ID]
	if known && p.Version != 0 && p.Version < old.Version {
		p, old = old, p
	}
	p.Version = max(p.Version, old.Version)
	p.Published = cmp.Or(p.Published, old.Published)
	if len(p.Authors) == 0 {
		p.Authors = append([]string{}, old.Authors...)
	}
	if len(p.Categories) == 0 {
		p.Categories = append([]string(nil), old.Categories...) // nil if empty, as it comes back from the store
	}
	s.now[p.ID] = p
}

func (s *shelf) changes() (added, updated []store.Paper) {
	for _, id := range slices.Sorted(maps.Keys(s.now)) {
		switch old, known := s.before[id]; {
		case !known:
			added = append(added, s.now[id])
		case !reflect.DeepEqual(old, s.now[id]):
			updated = append(updated, s.now[id])
		}
	}
	return added, updated
}

func (s *shelf) totals() (papers, relevant int) {
	for _, p := range s.now {
		if p.Relevant {
			relevant++
		}
	}
	return len(s.now), relevant
}
