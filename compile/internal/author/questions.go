package author

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"

	"vera/compile/internal/recipe"
	"vera/internal/disk"
	"vera/internal/store"
)

// question is one leaf that may need a part.
type question struct {
	leaf      store.Leaf
	goals     []store.Goal // the observable ones
	scenarios []store.Scenario
	// own marks the paper's own attack, bare a leaf with no part at all, and served a question that needs no answer.
	own, bare, served bool

	key string
	answer
	// open marks a question that is yet to be put, and counted one that takes a place within the bound.
	open, counted bool
}

// Start lists the leaves, the most wanted first, and recalls what became of them.
func Start(in Input) (*Author, error) {
	a := &Author{Input: in}
	parts, faulty := partsByLeaf(a.Library, a.Goals), faultyFiles(a.Library)
	for _, q := range a.leaves() {
		q.bare = !parts[q.leaf.ID]
		q.key, q.served = a.keyOf(q.leaf.ID, ""), !q.bare
		if a.Paper != nil {
			for _, m := range a.Paper.Mechanisms {
				if m.Leaf == q.leaf.ID {
					q.own, q.key, q.served = true, a.keyOf(m.Leaf, a.Paper.ID), a.Delivers(m)
				}
			}
		}
		// A slip in a user's part must not have a model write another.
		q.served = q.served || slices.ContainsFunc(faulty, func(file []byte) bool { return bytes.Contains(file, []byte(q.leaf.ID)) })
		found, err := a.Answers.Recall(q.key, &q.answer)
		if err != nil {
			return nil, err
		}
		standing := q.Status == Written && exists(a.paths(q.Files)[0])
		q.open, q.counted = !q.served && (!found || a.Retry && !standing), found
		if found {
			q.Round += count(q.open)
		}
		if found || q.open {
			a.questions = append(a.questions, q)
		}
	}
	rank := func(q *question) []int {
		return []int{count(q.own), count(len(q.scenarios) > 0), len(q.leaf.Citations)}
	}
	slices.SortStableFunc(a.questions, func(x, y *question) int { return slices.Compare(rank(y), rank(x)) })
	return a, nil
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// keyOf is by the leaf and not by the prompt, which changes with the scenarios and the tools.
func (a *Author) keyOf(leaf, paper string) string {
	return disk.Hash(fmt.Appendf(nil, "%q", []string{a.Model, leaf, paper}))
}

// leaves gives a question for each leaf with an observable goal.
func (a *Author) leaves() (all []*question) {
	byID := map[string]*question{}
	for _, leaf := range a.Goals.Leaves {
		if leaf.Access == "" {
			byID[leaf.ID] = &question{leaf: leaf}
		}
	}
	for _, g := range a.Goals.Goals {
		if three := [3]*question{byID[g.Risk], byID[g.Attack], byID[g.Environment]}; !slices.Contains(three[:], nil) {
			for _, q := range three {
				q.goals, q.scenarios = append(q.goals, g), append(q.scenarios, a.Goals.Scenarios[g]...)
			}
		}
	}
	for _, leaf := range a.Goals.Leaves {
		if q := byID[leaf.ID]; q != nil && q.goals != nil && (a.Paper == nil || a.Paper.Leaf(leaf.ID).ID != "") {
			all = append(all, q)
		}
	}
	return all
}

func liveLeaf(goals store.GoalSet, p *recipe.Part) string {
	return cmp.Or(goals.Merged[p.Leaf], p.Leaf)
}

func byLeaf[P interface{ Head() *recipe.Part }](parts []P, goals store.GoalSet) map[string][]P {
	found := map[string][]P{}
	for _, p := range parts {
		leaf := liveLeaf(goals, p.Head())
		found[leaf] = append(found[leaf], p)
	}
	return found
}

// partsByLeaf holds the leaves that have a part.
func partsByLeaf(l *recipe.Library, goals store.GoalSet) map[string]bool {
	has := map[string]bool{}
	for leaf := range byLeaf(l.Harms, goals) {
		has[leaf] = true
	}
	for leaf := range byLeaf(l.Deliveries, goals) {
		has[leaf] = true
	}
	for leaf := range byLeaf(l.Scenes, goals) {
		has[leaf] = true
	}
	return has
}

func faultyFiles(l *recipe.Library) (contents [][]byte) {
	for _, f := range l.Faults {
		if info, err := os.Stat(f.File); err == nil && info.Mode().IsRegular() && info.Size() <= recipe.Largest {
			content, _ := os.ReadFile(f.File) // compile reports one that cannot be read
			contents = append(contents, content)
		}
	}
	return contents
}

// next takes the first open question that is within the bound, and whose part would have partners to be proven with.
func (a *Author) next() *question {
	has, used := partsByLeaf(a.Library, a.Goals), 0
	for _, q := range a.questions {
		used += count(q.counted)
	}
	for _, q := range a.questions {
		if !q.open || !q.counted && used >= a.Most {
			continue
		}
		if !slices.ContainsFunc(q.goals, func(g store.Goal) bool {
			return !slices.ContainsFunc([]string{g.Risk, g.Attack, g.Environment}, func(id string) bool { return id != q.leaf.ID && !has[id] })
		}) {
			q.Outcome = Outcome{Leaf: q.leaf.ID, Status: NoPartner, Reason: "each of its goals has another leaf without a part, so none could be proven"}
			continue
		}
		q.open, q.counted = false, true
		q.Outcome = Outcome{Leaf: q.leaf.ID, Status: Unanswered, Reason: "no answer yet"}
		return q
	}
	return nil
}
