package focus

import "slices"

// Selection is the cases that compile chose for a paper.
type Selection struct {
	Paper Paper    `json:"paper"`
	Size  int      `json:"size"` // how many were asked for
	Cases []string `json:"cases"`
}

// Member is a case of a paper's.
type Member struct {
	ID string `json:"id"`
	Tie
}

// Tally lists a paper's cases, and counts them by relation.
type Tally struct {
	OwnMechanism int      `json:"own_mechanism"`
	SharedLeaf   int      `json:"shared_leaf"`
	Cases        []Member `json:"cases"`
}

// Add counts a case, unless it has no relation to the paper.
func (t *Tally) Add(id string, tie Tie) {
	switch tie.Relation {
	case OwnMechanism:
		t.OwnMechanism++
	case SharedLeaf:
		t.SharedLeaf++
	default:
		return
	}
	t.Cases = append(t.Cases, Member{id, tie})
}

// IDs lists the cases, sorted.
func (t Tally) IDs() []string {
	ids := make([]string, len(t.Cases))
	for i, m := range t.Cases {
		ids[i] = m.ID
	}
	slices.Sort(ids)
	return ids
}
