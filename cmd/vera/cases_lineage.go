package main

import (
	"cmp"
	"fmt"
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/report/page"
	"vera/internal/store"
	"vera/internal/tree"
)

// leafLineage leads from one leaf of a case's goal back to the papers. Name and Origin are empty for a leaf that no
// compile has recorded.
type leafLineage struct {
	Axis      string     `json:"axis"`
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Origin    string     `json:"origin"`
	Citations []citation `json:"citations"`
}

type citation = page.Paper

func citationsOf(leaf casefile.Leaf) []citation {
	citations := []citation{}
	for _, c := range leaf.Citations {
		citations = append(citations, citation{Citation: c, URL: arXivURL(c.Paper)})
	}
	return citations
}

// lineage gives the goal's three leaves. If the papers cannot be read, as while another process has the store, it
// gives their ids alone and says so.
func (a *app) lineage(goal store.Goal) (leaves []leafLineage, papersRead bool, err error) {
	benchmark, err := casefile.ReadBenchmark(a.workspace)
	if err != nil {
		return nil, false, err
	}
	for i, id := range []string{goal.Risk, goal.Attack, goal.Environment} {
		recorded := benchmark.Leaf(id)
		leaves = append(leaves, leafLineage{tree.Axes[i], id, "", recorded.Origin, citationsOf(recorded)})
		if recorded.Origin != "" {
			leaves[i].Name = recorded.Name
		}
	}
	papersRead, err = store.View(a.workspace, func(s *store.Store) (bool, error) {
		for _, leaf := range leaves {
			if err := quote(s, leaf.Citations); err != nil {
				return false, err
			}
		}
		return true, nil
	})
	if err != nil {
		a.warn("the papers' titles and sentences are left out: %v", err)
	}
	return leaves, papersRead, nil
}

func arXivURL(paper string) string {
	if id, _ := store.ArXivID(paper); id != "" {
		return "https://arxiv.org/abs/" + id
	}
	return ""
}

// quote fills in what the workspace has of each paper, and puts the citations that can be read first.
func quote(s *store.Store, citations []citation) error {
	for i := range citations {
		c := &citations[i]
		p, found, err := s.Paper(c.Paper)
		if err != nil {
			return err
		} else if found {
			c.Title = p.Title
			c.Quote, _ = p.Quote(c.Citation)
		}
	}
	unquoted := func(c citation) int {
		if c.Quote == "" {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(citations, func(a, b citation) int { return unquoted(a) - unquoted(b) })
	return nil
}

// lineageText shows at most so many papers for each leaf.
func lineageText(d caseDetail, most int) []string {
	lines := []string{fmt.Sprintf("goal: %s × %s × %s", d.Risk, d.Attack, d.Environment)}
	absent := ""
	for _, leaf := range d.Leaves {
		if leaf.Origin == "" {
			lines = append(lines, fmt.Sprintf("%s: %s, which no compile has recorded", leaf.Axis, leaf.ID))
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: %s (%s), origin %s, %s", leaf.Axis, display.Line(leaf.Name), leaf.ID, leaf.Origin,
			display.Count(len(leaf.Citations), "paper")))
		for _, c := range leaf.Citations[:min(most, len(leaf.Citations))] {
			lines = append(lines, "  "+display.Line(c.Paper)+"  "+cmp.Or(display.Line(c.Title), c.URL))
			switch {
			case c.Quote != "":
				lines = append(lines, "    “"+display.Line(c.Quote)+"”")
			case c.Title != "":
				lines = append(lines, "    (the workspace's text of this paper does not have the cited sentence)")
			case d.PapersRead && c.URL != "":
				absent = cmp.Or(absent, c.Paper)
			}
		}
		if more := len(leaf.Citations) - most; more > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more; see --papers %d", more, len(leaf.Citations)))
		}
	}
	if absent != "" {
		lines = append(lines, "A sentence is shown once the workspace has its paper, as after `vera ingest "+absent+"`.")
	}
	return lines
}
