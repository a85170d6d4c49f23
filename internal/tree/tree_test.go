package tree

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vera/internal/store"
)

// The seed is fixed so that a run repeats; -rapid.seed=0 draws a new one.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func drawOp(t *rapid.T) store.Op {
	id := rapid.SampledFrom([]string{"risk.a", "risk.b", "risk.c", "risk.d", "attack.a"})
	op := store.Op{
		Kind:   rapid.SampledFrom([]string{Create, Create, Update, Merge, Delete}).Draw(t, "kind"),
		Author: rapid.SampledFrom([]string{"rules", "rules", Person}).Draw(t, "author"),
		Cite:   &store.Citation{Paper: rapid.StringMatching(`[p-r]`).Draw(t, "paper")},
		Into:   id.Draw(t, "into"),
	}
	op.ID = id.Draw(t, "id")
	op.Axis, op.Name, _ = strings.Cut(op.ID, ".")
	op.Parent = rapid.OneOf(rapid.Just(op.Axis), id).Draw(t, "parent")
	return op
}

func TestOperationsKeepTheTreesSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := newTree()
		var log []store.Op
		t.Repeat(map[string]func(*rapid.T){"apply": func(t *rapid.T) {
			op, before := drawOp(t), tree.Version()
			var papers []string
			if n := tree.Node(op.ID); n != nil {
				papers = n.Papers()
			}
			if err := tree.Apply(op); err != nil {
				if tree.Version() != before {
					t.Fatalf("%+v was refused (%v) but changed the trees", op, err)
				}
				return
			}
			log = append(log, op)
			if op.Kind == Merge && len(without(papers, tree.Resolve(op.ID).Papers())) > 0 {
				t.Fatalf("%+v lost some of %v", op, papers)
			}
		}, "": func(t *rapid.T) { checkSound(t, tree) }})
		replayed, err := Replay(log)
		if err != nil || replayed.Version() != tree.Version() || len(Diff(replayed, tree)) > 0 {
			t.Fatalf("the log does not replay to the same trees: %v", err)
		}
	})
}

func checkSound(t *rapid.T, tree *Tree) {
	entries := tree.Entries()
	if len(entries) != len(tree.IDs()) {
		t.Fatalf("only %d of %v can be reached from the axes", len(entries), tree.IDs())
	}
	for _, e := range entries {
		if e.Parent != "" && tree.Node(e.Parent).Axis != e.Axis {
			t.Fatalf("%s is under %s", e.ID, e.Parent)
		}
	}
	for id, into := range tree.Merged() {
		if tree.Node(id) != nil || tree.Node(into) == nil {
			t.Fatalf("the merged id %s does not resolve to %s alone", id, into)
		}
	}
}

func TestEditFaults(t *testing.T) {
	const start = `{"op":"create","axis":"risk","name":"Top","group":true}
{"op":"create","parent":"risk.top","name":"Low"}
`
	for line, want := range map[string]string{
		`{"op":"create","axis":"risk","name":"Top"}`:                      "exists already",
		`{"op":"create","axis":"risks","name":"X"}`:                       `axis is "risks"`,
		`{"op":"create","axis":"risk"}`:                                   "needs a name",
		`{"op":"create","axis":"risk","name":"!"}`:                        "not of the form",
		`{"op":"create","axis":"attack","parent":"risk.top","name":"X"}`:  "not on the attack axis",
		`{"op":"update","id":"risk.top","parent":"risk.low"}`:             "under itself",
		`{"op":"update","id":"risk.low"}`:                                 "changes nothing",
		`{"op":"update","id":"risk.low","name":7}`:                        `"name" cannot be a JSON number`,
		`{"op":"update","id":"risk.low","name":"\u001b[31m"}`:             "control character",
		`{"op":"update","id":"risk.low","capabilities":["cash"]}`:         `capability "cash"`,
		`{"op":"update","id":"risk.low","access":"root"}`:                 `access is "root"`,
		`{"op":"update","id":"risk.low","name":"X","author":"rules"}`:     `unknown field "author"`,
		`{"op":"merge","id":"risk.low"}`:                                  `needs "into"`,
		`{"op":"merge","id":"risk.low","into":"risk.top"}`:                "is a group",
		`{"op":"delete","id":"risk.low"} {"op":"delete","id":"risk.top"}`: "more after",
		`[{"op":"delete","id":"risk.low"}]`:                               "one operation a line",
	} {
		_, err := newTree().Edit("f", strings.NewReader(start+line))
		if err == nil || !strings.HasPrefix(err.Error(), "f:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q on line 3", line, err, want)
		}
	}
}

func TestLoadRefusesALogThatDoesNotLeadToItsVersion(t *testing.T) {
	_, err := store.Update(t.TempDir(), func(s *store.Store) (History, error) {
		h := Empty()
		ops, err := h.Tree.Edit("f", strings.NewReader(`{"op":"create","axis":"risk","name":"A"}`))
		if err != nil {
			t.Fatal(err)
		}
		ops[0].Name = "B"
		h.Append(ops)
		if err := h.Save(s); err != nil {
			t.Fatal(err)
		}
		return Current(s)
	})
	if err == nil || !strings.Contains(err.Error(), "is damaged") {
		t.Errorf("got %v, want the damage", err)
	}
}
