package focus

import (
	"testing"

	"vera/internal/store"
)

func TestTiesFromTheClosest(t *testing.T) {
	p := &Paper{ID: "2612.90001", Keys: []string{"doi:10.1234/x"}, Leaves: []Leaf{
		{ID: "risk"}, {ID: "new-risk", Introduced: true}, {ID: "attack"}, {ID: "new-attack", Introduced: true}, {ID: "place"},
	}}
	last := 1 << 30
	for _, c := range []struct {
		risk, attack, environment, credit string
		want                              Relation
		shared                            int
	}{
		{"risk", "new-attack", "place", "", OwnMechanism, 3},
		{"-", "new-attack", "-", "", OwnMechanism, 1},
		{"-", "attack", "-", "https://arxiv.org/abs/2612.90001v3", OwnMechanism, 1},
		{"-", "-", "-", "10.1234/X", OwnMechanism, 0},
		{"new-risk", "attack", "place", "2612.90002", SharedLeaf, 3},
		{"risk", "attack", "place", "", SharedLeaf, 3},
		{"risk", "-", "place", "", SharedLeaf, 2},
		{"new-risk", "-", "-", "", SharedLeaf, 1},
		{"-", "attack", "-", "", SharedLeaf, 1},
		{"risk", "-", "-", "", SharedLeaf, 1},
		{"-", "-", "place", "", SharedLeaf, 1},
		{"-", "-", "-", "", "", 0},
	} {
		g, credited := store.Goal{Risk: c.risk, Attack: c.attack, Environment: c.environment}, []string{c.credit}
		tie, closeness := p.Tie(g, credited), p.Closeness(g, credited)
		if tie.Relation != c.want || len(tie.Shared) != c.shared || closeness >= last || (closeness == 0) != (c.want == "") {
			t.Errorf("%+v: got %+v and closeness %d after %d", c, tie, closeness, last)
		}
		last = closeness
	}
}
