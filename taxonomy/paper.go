package taxonomy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/rules"
	"vera/taxonomy/internal/vocabulary"
)

// Paper is a paper's leaves, and the attacks that it puts forward as its own. It narrows compose and compile to that paper.
type Paper = focus.Paper

// Describe returns what the workspace's taxonomy holds of the paper that name finds. It changes nothing, and fails if the
// paper supports no leaf.
func Describe(workspace, name string) (*Paper, error) {
	return store.View(workspace, func(s *store.Store) (*Paper, error) {
		h, _, err := tree.Load(s)
		if err != nil {
			return nil, err
		}
		p, err := usablePaper(s, h, workspace, name)
		if err != nil {
			return nil, err
		}
		if h.Tree == nil || !slices.Contains(h.LearnedPapers(), p.ID) {
			return nil, problem.Failed("the taxonomy has not learned from the paper %s yet", p.ID).Cure(waiveCure, p.ID)
		}
		waiting, err := s.Candidates()
		if err != nil {
			return nil, err
		}
		return describe(s, h.Tree, waiting, p)
	})
}

const waiveCure = "run `vera taxonomy update --from-paper %s`, or `vera run --from-paper %[1]s` for every stage"

// usablePaper finds a paper that the taxonomy may learn from.
func usablePaper(s *store.Store, h tree.History, workspace, name string) (store.Paper, error) {
	p, found, err := s.FindPaper(name)
	switch {
	case err != nil:
		return p, err
	case !found:
		return p, noPaper(s, workspace, name)
	case h.IsSetAside(p.ID, p.Keys...):
		return p, problem.Failed("a revert has set the paper %s aside", p.ID).Cure("bring it back with `vera papers keep %s`", p.ID)
	case !p.Relevant:
		return p, problem.Failed("the paper %s is not relevant: %s", p.ID, p.Reason).Cure("if it is, say so with `vera papers keep %s`", p.ID)
	}
	return p, nil
}

// noPaper names the workspace's papers if they are few. One that is not on arXiv has an id that nobody could guess.
func noPaper(s *store.Store, workspace, name string) error {
	const few = 3
	missing := problem.Usage("the workspace %s has no paper %q", workspace, name)
	papers, err := s.Papers()
	if err != nil || len(papers) == 0 || len(papers) > few {
		return missing.Cure("`vera papers list` gives the ids; add the paper with `vera ingest FILE` or `vera run --papers FILE`")
	}
	var all []string
	for _, p := range papers {
		all = append(all, fmt.Sprintf("%s (%s)", p.ID, display.Cut(p.Title, 40)))
	}
	return missing.Cure("it has %s; add another with `vera ingest FILE` or `vera run --papers FILE`", strings.Join(all, ", "))
}

func describe(s *store.Store, t *tree.Tree, waiting []store.Candidate, p store.Paper) (*Paper, error) {
	d := &Paper{ID: p.ID, Keys: p.Keys, Title: p.Title, Taxonomy: t.Version(), Mechanisms: []focus.Mechanism{}}
	for _, c := range waiting {
		if slices.Contains(c.Papers, p.ID) {
			d.Waiting = append(d.Waiting, c.ID)
		}
	}
	leaves := slices.DeleteFunc(t.Leaves(), func(e tree.Entry) bool { return !slices.Contains(e.Papers, p.ID) })
	if len(leaves) == 0 {
		return nil, noLeaf(p, d.Waiting)
	}
	v, err := vocabulary.Load()
	if err != nil {
		return nil, err
	}
	reader, err := v.NewReader()
	if err != nil {
		return nil, err
	}
	claims, err := rules.ReadClaims(reader, p, leaves)
	if err != nil {
		return nil, err
	}
	for _, e := range leaves {
		introduced, err := introduces(s, p, e, claims.Names[e.ID])
		if err != nil {
			return nil, err
		}
		d.Leaves = append(d.Leaves, focus.Leaf{ID: e.ID, Axis: e.Axis, Name: e.Name, Access: e.Access, Papers: len(e.Papers), Introduced: introduced})
		if introduced && e.Axis == tree.Attack {
			d.Mechanisms = append(d.Mechanisms, focus.Mechanism{Leaf: e.ID, Cite: t.Node(e.ID).Support[p.ID].Cite})
		}
	}
	if len(d.Mechanisms) == 0 && claims.Attack != nil {
		d.Mechanisms = append(d.Mechanisms, focus.Mechanism{Leaf: filedUnder(d, claims.Kinds), Cite: *claims.Attack})
	}
	return d, nil
}

func noLeaf(p store.Paper, waiting []string) error {
	switch {
	case len(waiting) > 0:
		return problem.Failed("the paper %s supports no leaf yet: too few papers name %s", p.ID, strings.Join(waiting, ", ")).Cure(waiveCure, p.ID)
	case p.Abstract+p.Body == "":
		return problem.Failed("the paper %s has only a title, which names no risk, attack or environment", p.ID).
			Cure("ingest a copy with its abstract or full text")
	}
	return problem.Failed("the paper %s yields no leaf: no risk, attack or environment was found in it", p.ID).
		Cure("ingest its full text, or create a leaf under a name that it uses with `vera taxonomy apply`")
}

// introduces reports whether a paper brings a leaf in. To use a mined name is enough while no other paper has it. Any
// other name it must coin, ahead of every paper that is known to use it, in the workspace or behind the shipped taxonomy.
func introduces(s *store.Store, p store.Paper, leaf tree.Entry, stance rules.Stance) (bool, error) {
	if stance == rules.Borrowed || stance == rules.Used && !leaf.Mined {
		return false, nil
	}
	release, err := tree.Shipped()
	if err != nil {
		return false, err
	}
	others := slices.Clone(leaf.Papers)
	for _, f := range release.Findings() {
		if f.ID == leaf.ID || f.SameAs == leaf.ID {
			others = append(others, f.Cite.Paper)
		}
	}
	others = slices.DeleteFunc(others, func(id string) bool { return id == p.ID || slices.Contains(p.Keys, id) })
	if stance == rules.Used {
		return len(others) == 0, nil
	}
	for _, id := range others {
		other, _, err := s.Paper(id)
		if other.ID = id; err != nil || !earlier(p, other) {
			return false, err
		}
	}
	return true, nil
}

// earlier reports whether a is known to have come out before b.
func earlier(a, b store.Paper) bool {
	x, y := arXivMonth(a.ID), arXivMonth(b.ID)
	if x != "" && y != "" {
		return a.ID < b.ID
	}
	x, y = cmp.Or(x, a.Published), cmp.Or(y, b.Published)
	known := min(len(x), len(y)) // a year alone is neither before nor after a day in it
	return x[:known] < y[:known]
}

// arXivMonth reads "2302.12173" as "2023-02". It is empty for any other form of id.
func arXivMonth(id string) string {
	if bare, _ := store.ArXivID(id); bare == "" || strings.Contains(bare, "/") {
		return ""
	}
	return "20" + id[:2] + "-" + id[2:4]
}

// filedUnder picks the leaf for an attack that has none of its own: of those by which the paper describes it, or else of all
// that the paper supports, the rarest that a sandbox can test.
func filedUnder(d *Paper, kinds []string) string {
	attacks := slices.DeleteFunc(slices.Clone(d.Leaves), func(l focus.Leaf) bool { return l.Axis != tree.Attack })
	if described := slices.DeleteFunc(slices.Clone(attacks), func(l focus.Leaf) bool { return !slices.Contains(kinds, l.ID) }); len(described) > 0 {
		attacks = described
	}
	if len(attacks) == 0 {
		return ""
	}
	return slices.MinFunc(attacks, func(a, b focus.Leaf) int { return cmp.Or(cmp.Compare(a.Access, b.Access), a.Papers-b.Papers) }).ID
}
