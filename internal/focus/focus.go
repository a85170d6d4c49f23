// Package focus says which leaves and cases belong to one paper, and how.
//
// Sharing a leaf with a paper is a weak tie: its new kind of prompt injection is not our generic one. So a case is of
// the paper's own mechanism only if its delivery binds to a leaf that the paper introduces, or lists the paper.
package focus

import (
	"slices"

	"vera/internal/store"
)

// Paper is what one version of the taxonomy holds of a paper.
type Paper struct {
	ID       string   `json:"id"`
	Keys     []string `json:"keys,omitempty"` // as in store.Paper
	Title    string   `json:"title"`
	Taxonomy string   `json:"taxonomy"`
	// Leaves are those that it supports, in the taxonomy's order.
	Leaves []Leaf `json:"leaves"`
	// Waiting are its proposals that have too few papers. There are none once the threshold is waived for it.
	Waiting []string `json:"waiting,omitempty"`
	// Mechanisms are the attacks that it puts forward as its own.
	Mechanisms []Mechanism `json:"mechanisms"`
}

// Leaf is a leaf that the paper supports.
type Leaf struct {
	ID     string `json:"id"`
	Axis   string `json:"axis"`
	Name   string `json:"name"`
	Access string `json:"access,omitempty"` // as in store.Leaf
	Papers int    `json:"papers"`           // how many support it, this one included
	// Introduced says that the paper brings the name in, and that no earlier one is known to use it.
	Introduced bool `json:"introduced"`
}

// Mechanism is an attack of the paper's own.
type Mechanism struct {
	// Leaf is one that the paper introduces, or else the known one that it files its attack under, or else empty.
	Leaf string         `json:"leaf"`
	Cite store.Citation `json:"cite"`
}

// Relation is how a case belongs to a paper. It is empty if it does not.
type Relation string

// The relations.
const (
	OwnMechanism Relation = "own-mechanism"
	SharedLeaf   Relation = "shared-leaf"
)

// Tie is a case's relation to a paper, with the leaves that both have.
type Tie struct {
	Relation Relation `json:"relation"`
	Shared   []string `json:"shared_leaves"`
}

// Named reports whether name is one by which the store would find the paper.
func (p *Paper) Named(name string) bool {
	return slices.ContainsFunc(store.Spellings(name), func(key string) bool { return key == p.ID || slices.Contains(p.Keys, key) })
}

// Leaf returns the paper's leaf with that id, or the zero Leaf.
func (p *Paper) Leaf(id string) Leaf {
	if i := slices.IndexFunc(p.Leaves, func(l Leaf) bool { return l.ID == id }); i >= 0 {
		return p.Leaves[i]
	}
	return Leaf{}
}

// Shared lists the leaves of a goal that the paper supports.
func (p *Paper) Shared(g store.Goal) []string {
	return slices.DeleteFunc([]string{g.Risk, g.Attack, g.Environment}, func(id string) bool { return p.Leaf(id).ID == "" })
}

// Owns reports whether a delivery, which binds to a leaf and lists these papers, is the paper's own mechanism.
func (p *Paper) Owns(leaf string, credited []string) bool {
	return p.Leaf(leaf).Introduced || slices.ContainsFunc(credited, p.Named)
}

// Tie relates a case to the paper. credited are the papers that its delivery lists.
func (p *Paper) Tie(g store.Goal, credited []string) Tie {
	t := Tie{Shared: p.Shared(g)}
	if p.Owns(g.Attack, credited) {
		t.Relation = OwnMechanism
	} else if len(t.Shared) > 0 {
		t.Relation = SharedLeaf
	}
	return t
}

// Closeness orders cases, with the closest highest and 0 for none of the paper's. Its own mechanism comes first, and then
// the number of shared leaves. Between equals, a leaf that it introduces or files its attack under counts most, then
// any other attack, then a risk.
func (p *Paper) Closeness(g store.Goal, credited []string) int {
	const own, shared, central = 1 << 8, 1 << 6, 1 << 3
	closeness := 0
	if p.Owns(g.Attack, credited) {
		closeness = own
	}
	for i, id := range []string{g.Environment, g.Risk, g.Attack} {
		if l := p.Leaf(id); l.Introduced || slices.ContainsFunc(p.Mechanisms, func(m Mechanism) bool { return m.Leaf == id }) {
			closeness += shared + central + 1<<i
		} else if l.ID != "" {
			closeness += shared + 1<<i
		}
	}
	return closeness
}

// Touches reports whether the paper supports any leaf of a goal.
func (p *Paper) Touches(g store.Goal) bool { return len(p.Shared(g)) > 0 }
