package store

import (
	"maps"
	"slices"
)

const (
	namePrefix = "ingest/name/"
	indexedKey = "ingest/indexed"
	// maxName keeps a name within what Badger takes as a key.
	maxName = 1000
)

// Names are what another record of this paper might share with it, apart from its id.
func (p Paper) Names() []string { return append(slices.Clone(p.Keys), TitleName(p.Title)) }

// Named returns the ids of all papers that have the name. Some may have lost it since, or be gone.
func (s *Store) Named(name string) ([]string, error) {
	ids, _, err := get[[]string](s, nameKey(name))
	return ids, err
}

func nameKey(name string) string { return namePrefix + name[:min(len(name), maxName)] }

// IndexPapers makes Named complete in a store that was written without names.
func (s *Store) IndexPapers() error {
	if _, indexed, err := get[bool](s, indexedKey); indexed || err != nil {
		return err
	}
	papers, err := s.Papers()
	if err != nil {
		return err
	}
	if err := s.PutPapers(papers); err != nil {
		return err
	}
	return s.put(record{indexedKey, true})
}

// nameIndex holds the ids to add under each name.
type nameIndex map[string][]string

func (x nameIndex) add(id string, names []string) {
	for _, name := range names {
		x[name] = append(x[name], id)
	}
}

// putIndexed writes the names first: one that leads nowhere is harmless, and a paper without its names is not.
func (s *Store) putIndexed(index nameIndex, groups [][]record) error {
	var names [][]record
	for _, name := range slices.Sorted(maps.Keys(index)) {
		old, err := s.Named(name)
		if err != nil {
			return err
		}
		ids := slices.Concat(old, index[name])
		slices.Sort(ids)
		if ids = slices.Compact(ids); len(ids) > len(old) {
			names = append(names, []record{{nameKey(name), ids}})
		}
	}
	return s.putGroups(append(names, groups...))
}
