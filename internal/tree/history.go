package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/problem"
	"vera/internal/store"
)

// History is a taxonomy with the log and the versions that led to it.
type History struct {
	Head store.Head
	Log  []store.Op
	Tree *Tree

	stored int // how many entries of the log the workspace has
}

// Empty returns a history whose only version has no nodes.
func Empty() History {
	t := newTree()
	return History{Head: store.Head{Versions: []store.Version{{Hash: t.Version()}}}, Tree: t}
}

// Append logs ops, which were applied to the tree already. They make one new version, if there are any.
func (h *History) Append(ops []store.Op) {
	if h.Log = append(h.Log, ops...); len(ops) > 0 {
		h.Head.Versions = append(h.Head.Versions, store.Version{Hash: h.Tree.Version(), Ops: len(h.Log), Settings: h.Head.Current().Settings})
	}
}

// Note records that the current version follows from these settings and papers.
func (h *History) Note(settings store.Settings, papers []string) {
	last := len(h.Head.Versions) - 1
	before, now := h.papers(last-1), slices.Sorted(slices.Values(papers))
	v := &h.Head.Versions[last]
	v.Settings, v.Joined, v.Left = settings, without(now, before), without(before, now)
}

// papers lists, sorted, the workspace's papers that the version with that index learned from.
func (h History) papers(index int) []string {
	set := map[string]bool{}
	for _, v := range h.Head.Versions[:index+1] {
		for _, id := range v.Joined {
			set[id] = true
		}
		for _, id := range v.Left {
			delete(set, id)
		}
	}
	return slices.Sorted(maps.Keys(set))
}

// LearnedPapers lists, sorted, the workspace's papers that the current version has learned from.
func (h History) LearnedPapers() []string { return h.papers(len(h.Head.Versions) - 1) }

// Save stores the head, and the entries of the log that the workspace lacks.
func (h *History) Save(s *store.Store) error {
	newest := h.Log[h.stored:]
	h.stored = len(h.Log)
	return s.PutLog(h.Head, newest)
}

// Load returns the workspace's taxonomy, or false if it has none yet.
func Load(s *store.Store) (History, bool, error) {
	head, found, err := s.Head()
	if !found {
		return History{}, false, err
	}
	h := History{Head: head, stored: head.Current().Ops}
	if h.Log, err = s.Log(head.Current()); err != nil {
		return History{}, false, err
	}
	if h.Tree, err = h.At(head.Current()); err != nil {
		return History{}, false, s.Damaged(err)
	}
	return h, true, nil
}

// Current returns the workspace's taxonomy, or the shipped one if it has none yet.
func Current(s *store.Store) (History, error) {
	h, found, err := Load(s)
	if found || err != nil {
		return h, err
	}
	release, err := Shipped()
	return release.History, err
}

// At replays the log up to a version, and checks the result against the version's name.
func (h History) At(v store.Version) (*Tree, error) {
	t, err := Replay(h.Log[:v.Ops])
	if err == nil && t.Version() != v.Hash {
		err = fmt.Errorf("the taxonomy's log does not lead to version %s", v.Hash)
	}
	return t, err
}

// Find returns the newest version whose name starts with prefix.
func (h History) Find(prefix string) (store.Version, error) {
	var found store.Version
	for _, v := range h.Head.Versions {
		if !strings.HasPrefix(v.Hash, prefix) {
			continue
		}
		if found.Hash != "" && found.Hash != v.Hash {
			return v, problem.Usage("more than one version starts with %q", prefix).Cure("give more of its name")
		}
		found = v
	}
	if found.Hash == "" {
		return found, problem.Usage("there is no version %q", prefix).Cure("`vera taxonomy log --versions` lists them")
	}
	return found, nil
}
