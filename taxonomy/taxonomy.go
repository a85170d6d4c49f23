// Package taxonomy learns three trees from a workspace's papers: risks, attacks and environments.
package taxonomy

import (
	"cmp"
	"context"
	"slices"

	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/plan"
	"vera/taxonomy/internal/rules"
	"vera/taxonomy/internal/vocabulary"
)

const defaultMinSupport = 2

// Options say which taxonomy to update, and how.
type Options struct {
	Workspace string
	// Empty starts a new taxonomy from nothing, instead of from the shipped one.
	Empty bool
	// Curated adds the vocabulary's curated leaves, which a start from the shipped taxonomy has anyway.
	// The workspace remembers it.
	Curated bool
	// MinSupport is the number of papers that a leaf needs. 0 means the number last used in the workspace, or else 2.
	MinSupport int
	// Progress, if set, is called as papers are read.
	Progress func(done, total int)
}

// Summary says what an update did, and what the taxonomy is afterwards.
type Summary struct {
	Version string `json:"version"`
	// These four count the operations that this update logged.
	Created int `json:"created"`
	Updated int `json:"updated"`
	Merged  int `json:"merged"`
	Deleted int `json:"deleted"`
	// Refused counts the findings that the gate turned away.
	Refused    int `json:"refused"`
	ModelCalls int `json:"model_calls"`
	// Papers and Relevant count the workspace's own papers; ShippedPapers those behind the shipped taxonomy, if it was the start.
	Papers        int `json:"papers"`
	Relevant      int `json:"relevant"`
	ShippedPapers int `json:"shipped_papers"`
	// Leaves counts leaves by axis, and then by origin.
	Leaves map[string]map[string]int `json:"leaves"`
	// Candidates counts the proposals that have fewer than MinSupport papers.
	Candidates int `json:"candidates"`
	MinSupport int `json:"min_support"`
}

// Update brings the workspace's taxonomy in line with its papers. If nothing has changed, it logs nothing.
func Update(ctx context.Context, o Options) (Summary, error) {
	if o.MinSupport < 0 {
		return Summary{}, problem.Usage("the minimum support is %d", o.MinSupport).Cure("give a number of papers from 1 up")
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	return store.Update(o.Workspace, func(s *store.Store) (Summary, error) {
		h, err := start(s, o)
		if err != nil {
			return Summary{}, err
		}
		papers, err := s.Papers()
		if err != nil {
			return Summary{}, err
		}
		h.Head.MinSupport = cmp.Or(o.MinSupport, h.Head.MinSupport, defaultMinSupport)
		h.Head.Curated = h.Head.Curated || o.Curated
		in, refused, err := read(ctx, &h, papers, o.Progress)
		if err != nil {
			return Summary{}, err
		}
		ops, waiting, err := plan.Reconcile(in)
		if err != nil {
			return Summary{}, err
		}
		if err := s.PutCandidates(waiting); err != nil {
			return Summary{}, err
		}
		if err := h.Commit(s, ops); err != nil {
			return Summary{}, err
		}
		return summarise(h, ops, len(waiting), refused), nil
	})
}

func start(s *store.Store, o Options) (tree.History, error) {
	h, found, err := tree.Load(s)
	switch {
	case err != nil:
		return h, err
	case found && o.Empty && h.Head.Shipped > 0:
		return h, problem.Usage("the workspace %s started from the shipped taxonomy, so it cannot start from nothing", o.Workspace).
			Cure("leave out --empty, or use a new workspace with -w")
	case found:
		return h, nil
	case o.Empty:
		return tree.Empty(rules.Name), nil
	}
	return tree.Current(s)
}

// read gathers the findings of the workspace's papers and of the shipped ones, and counts the papers in the head.
func read(ctx context.Context, h *tree.History, papers []store.Paper, progress func(int, int)) (in plan.Input, refused int, err error) {
	v, err := vocabulary.Load()
	if err != nil {
		return in, 0, err
	}
	in = plan.Input{Tree: h.Tree, Papers: map[string]store.Paper{}, Terms: v.Terms, MinSupport: h.Head.MinSupport, Author: rules.Name}
	for _, p := range papers {
		in.Papers[p.ID] = p
	}
	if h.Head.Curated {
		in.Curated = v.Curated
	}
	if h.Head.Shipped > 0 {
		release, err := tree.Shipped()
		if err != nil {
			return in, 0, err
		}
		// The workspace's own copy of a paper speaks for it.
		in.Findings = slices.DeleteFunc(release.Findings(), func(f store.Finding) bool { return in.Papers[f.Cite.Paper].ID != "" })
	}
	relevant := slices.DeleteFunc(slices.Clone(papers), func(p store.Paper) bool { return !p.Relevant })
	h.Head.Papers, h.Head.Relevant = len(papers), len(relevant)
	found, err := rules.Read(ctx, v, known(h.Tree, in.Findings), relevant, progress)
	passed, complaints := gate(found, in.Papers)
	in.Findings = append(in.Findings, passed...)
	return in, len(complaints), err
}

// known lists the terms that papers may support besides the vocabulary's: shipped mined ones, and a person's.
func known(t *tree.Tree, shipped []store.Finding) []rules.Known {
	var terms []rules.Known
	for _, f := range shipped {
		if f.Mined {
			terms = append(terms, rules.Known{Term: f.Term})
		}
	}
	for _, id := range t.IDs() {
		if n := t.Node(id); n.Pinned && !n.Group {
			terms = append(terms, rules.Known{Term: store.Term{ID: id}, Phrases: append([]string{n.Name}, n.Aliases...)})
		}
	}
	return terms
}

func summarise(h tree.History, ops []store.Op, waiting, refused int) Summary {
	kinds := tree.Tally(ops)
	return Summary{
		Version: h.Head.Current().Hash,
		Created: kinds[tree.Create], Updated: kinds[tree.Update], Merged: kinds[tree.Merge], Deleted: kinds[tree.Delete],
		Refused: refused, Papers: h.Head.Papers, Relevant: h.Head.Relevant, ShippedPapers: h.Head.Shipped,
		Leaves: tree.Census(h.Tree.Entries()), Candidates: waiting, MinSupport: h.Head.MinSupport,
	}
}
