// Package plan turns findings into operations.
//
// It works out the trees that all findings together call for, and logs the operations that lead there from
// the present ones. So the result is the same in whatever order or batches the papers came.
package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
)

// Input is all that the trees follow from, besides a person's edits.
type Input struct {
	Tree *tree.Tree // the present trees, which Reconcile changes
	// Findings have passed the gate. There is at most one for each paper and term.
	Findings   []store.Finding
	Papers     map[string]store.Paper
	Terms      map[string]store.Term // the vocabulary
	Curated    []string              // terms that are leaves even without papers
	MinSupport int
	Waived     []string // papers whose support is enough alone
	// Author made the findings of Papers, and ShippedAuthor those of any other paper.
	Author, ShippedAuthor string
}

type planner struct {
	Input
	findings map[string][]store.Finding // by term, sorted by paper
	wanted   map[string]bool            // ids, live or merged, that stay
	ops      []store.Op
	err      error
}

// Reconcile brings the trees in line with the findings. It returns the operations that it applied,
// and the proposals that wait for more papers.
func Reconcile(in Input) ([]store.Op, []store.Candidate, error) {
	p := &planner{Input: in, findings: map[string][]store.Finding{}, wanted: map[string]bool{}}
	byPaper := func(a, b store.Finding) int { return strings.Compare(a.Cite.Paper, b.Cite.Paper) }
	for _, f := range slices.SortedFunc(slices.Values(in.Findings), byPaper) {
		p.findings[f.ID] = append(p.findings[f.ID], f)
	}
	var waiting []store.Candidate
	for _, c := range p.concepts() {
		waived := slices.ContainsFunc(p.Waived, func(id string) bool { return c.support[id].Cite.Paper != "" })
		if n := p.Tree.Node(c.id); len(c.support) >= p.MinSupport || waived || n != nil && n.Pinned {
			p.grow(c)
			continue
		}
		waiting = append(waiting, p.candidate(c))
	}
	for _, id := range p.Curated {
		if r, _ := p.Tree.Redirect(id); !p.wanted[id] && !p.Tree.Banned(id) && !r.ByPerson {
			p.place(id, store.Op{Curated: true})
			p.support(id, nil)
		}
	}
	p.prune()
	return p.ops, waiting, p.err
}

func (p *planner) candidate(c concept) store.Candidate {
	waiting := store.Candidate{Term: p.term(c.id), Papers: slices.Sorted(maps.Keys(c.support)), Author: p.Author, Findings: p.findingsOf(c)}
	if group, listed := p.Terms[waiting.Parent]; listed {
		waiting.Under = &group
	}
	return waiting
}

// do applies and logs an operation. After a failure it does nothing.
func (p *planner) do(op store.Op) {
	if p.err != nil {
		return
	}
	op.Author = p.Author
	if op.Cite != nil && p.Papers[op.Cite.Paper].ID == "" && op.Kind != tree.Delete && !op.Withdraw {
		op.Author = p.ShippedAuthor
	}
	if err := p.Tree.Apply(op); err != nil {
		p.err = fmt.Errorf("the %s author cannot %s %s: %w", p.Author, op.Kind, op.ID, err)
	}
	p.ops = append(p.ops, op)
}

func citing(f store.Finding) store.Op { return store.Op{Cite: &f.Cite, Aliases: f.Aliases} }

// grow gives a concept its leaf, with its synonyms merged into it.
func (p *planner) grow(c concept) {
	p.place(c.id, citing(p.findingsOf(c)[0]))
	p.cite(c.id, p.findings[c.id])
	for _, id := range c.synonyms {
		findings := p.findings[id]
		r, merged := p.Tree.Redirect(id)
		if p.wanted[id] = true; r.ByPerson || merged && r.Into == c.id && r.Name == p.term(id).Name {
			continue
		}
		p.place(id, citing(findings[0]))
		p.cite(id, findings)
		all := slices.Concat(findings, p.findingsOf(c))
		why := all[max(0, slices.IndexFunc(all, func(f store.Finding) bool { return f.SameAs != "" }))]
		p.do(store.Op{Kind: tree.Merge, Term: store.Term{ID: id}, Into: c.id, Cite: &why.Cite})
	}
	p.support(c.id, c.support)
}

// place makes a node exist as its term describes it. why holds the grounds for doing so.
func (p *planner) place(id string, why store.Op) {
	t, n := p.term(id), p.Tree.Node(id)
	p.wanted[id] = !t.Group
	if n != nil && n.Pinned {
		return
	}
	t.Parent = p.parent(t, store.Op{Cite: why.Cite, Curated: why.Curated})
	why.Term = t
	switch {
	case n == nil:
		why.Kind = tree.Create
		p.do(why)
	case p.Tree.Within(t.Parent, id): // a person has turned the tree round here
	case n.Differs(t):
		why.Kind = tree.Update
		p.do(why)
	}
}

// parent returns the live group for a term, creating it if need be and heeding what a person did to it.
func (p *planner) parent(t store.Term, why store.Op) string {
	if r, merged := p.Tree.Redirect(t.Parent); merged {
		return r.Into
	}
	if _, listed := p.Terms[t.Parent]; listed && !p.Tree.Banned(t.Parent) {
		p.place(t.Parent, why)
	}
	if p.Tree.Node(t.Parent) == nil {
		return t.Axis
	}
	return t.Parent
}

// cite adds the findings that a node lacks.
func (p *planner) cite(id string, findings []store.Finding) {
	for _, f := range findings {
		p.add(id, tree.Support{Cite: f.Cite, Aliases: f.Aliases})
	}
}

func (p *planner) add(id string, s tree.Support) {
	if p.err != nil {
		return
	}
	if old := p.Tree.Node(id).Support[s.Cite.Paper]; old.Cite != s.Cite || !slices.Equal(old.Aliases, s.Aliases) {
		p.do(store.Op{Kind: tree.Update, Term: store.Term{ID: id}, Cite: &s.Cite, Aliases: s.Aliases})
	}
}

// support makes want the whole support of a node.
func (p *planner) support(id string, want map[string]tree.Support) {
	for _, paper := range slices.Sorted(maps.Keys(want)) {
		p.add(id, want[paper])
	}
	if p.err != nil {
		return
	}
	n := p.Tree.Node(id)
	for _, paper := range n.Papers() {
		if _, ok := want[paper]; !ok {
			p.do(store.Op{Kind: tree.Update, Term: store.Term{ID: id}, Cite: p.present(n.Support[paper].Cite), Withdraw: true})
		}
	}
}
