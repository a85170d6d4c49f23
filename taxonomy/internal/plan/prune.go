package plan

import (
	"maps"
	"slices"

	"vera/internal/store"
	"vera/internal/tree"
)

// prune deletes what no finding calls for any longer, children first. What a person edited stays.
func (p *planner) prune() {
	for _, e := range slices.Backward(p.Tree.Entries()) {
		switch {
		case p.wanted[e.ID]:
		case p.Tree.Node(e.ID).Pinned || len(p.Tree.Children(e.ID)) > 0:
			p.support(e.ID, nil)
		default:
			p.delete(e.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.Tree.Merged())) {
		if r, _ := p.Tree.Redirect(id); !r.ByPerson && !p.wanted[id] {
			p.delete(id)
		}
	}
}

// delete cites the paper that the node last rested on.
func (p *planner) delete(id string) {
	op := store.Op{Kind: tree.Delete, Term: store.Term{ID: id}, Curated: true}
	if c := p.Tree.Grounds(id); c != nil {
		op.Cite, op.Curated = p.present(*c), false
	}
	p.do(op)
}

// present returns a citation that the gate can find today. If the passage is gone, that is the title
// of the paper that dropped it.
func (p *planner) present(c store.Citation) *store.Citation {
	if paper, ok := p.Papers[c.Paper]; ok {
		if _, found := paper.Quote(c); !found {
			c = paper.Cite(0, len(paper.Title))
		}
	}
	return &c
}
