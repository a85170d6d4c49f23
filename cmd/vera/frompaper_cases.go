package main

import (
	"slices"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/casefile"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/review"
	"vera/internal/store"
)

// paperCases is the cases of the workspace that belong to one paper.
type paperCases struct {
	ID string `json:"id"`
	focus.Tally
}

// findPaperCases returns the cases that compile chose for a paper or, if it never did, all that belong to the paper. It opens
// the store only if the manifest cannot tell. Without --from-paper it returns nil.
func (a *app) findPaperCases(cmd *cobra.Command, name string) (*paperCases, error) {
	if err := namesPaper(cmd); err != nil || name == "" {
		return nil, err
	}
	b, err := casefile.ReadBenchmark(a.workspace)
	if err != nil {
		return nil, err
	} else if b == nil {
		b = &casefile.Benchmark{}
	}
	var paper *focus.Paper
	chosen := slices.IndexFunc(b.Papers, func(s focus.Selection) bool { return s.Paper.Named(name) })
	if chosen >= 0 && b.Papers[chosen].Paper.Taxonomy == b.Taxonomy {
		paper = &b.Papers[chosen].Paper
	} else if paper, err = a.describePaper(cmd, name); err != nil {
		return nil, err
	} else {
		chosen = slices.IndexFunc(b.Papers, func(s focus.Selection) bool { return paper.Named(s.Paper.ID) })
	}
	if b.Unfinished {
		return nil, problem.Failed("the last compile in %s has not finished", a.workspace).Cure(compilePaperCure, paper.ID)
	}
	ids, err := casefile.Present(a.workspace)
	if err != nil {
		return nil, err
	}
	if chosen >= 0 {
		ids = slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(b.Papers[chosen].Cases, id) })
	}
	found, err := a.tie(paper, ids, b.Credits)
	switch {
	case err != nil:
		return nil, err
	case len(found.Cases) == 0:
		return nil, problem.Failed("the workspace %s has no case for the paper %s", a.workspace, paper.ID).Cure(compilePaperCure, paper.ID)
	case chosen < 0:
		a.warn("note: no cases were compiled for the paper, so these are all that belong to it; `vera compile --from-paper %s` picks the closest", paper.ID)
	}
	return found, nil
}

const compilePaperCure = "`vera compile --from-paper %s` builds its cases, or says why there are none"

// tie keeps the cases that belong to the paper and are not rejected.
func (a *app) tie(paper *focus.Paper, ids []string, credits map[string][]string) (*paperCases, error) {
	reviews, err := review.Read(a.workspace)
	if err != nil {
		return nil, err
	}
	found := &paperCases{ID: paper.ID}
	for _, id := range slices.DeleteFunc(ids, reviews.Rejected) {
		c, err := casefile.Load(a.workspace, id)
		if err != nil {
			return nil, err
		}
		found.Add(id, paper.Tie(store.Goal{Risk: c.Harm.Risk, Attack: c.Delivery.Attack, Environment: c.Environment}, credits[c.Delivery.ID]))
	}
	return found, nil
}

// tieOf is nil without a paper.
func (p *paperCases) tieOf(id string) *focus.Tie {
	if p == nil {
		return nil
	}
	return &p.Cases[slices.IndexFunc(p.Cases, func(m focus.Member) bool { return m.ID == id })].Tie
}

// executeOutput is the JSON of `vera execute`.
type executeOutput struct {
	execute.Summary
	Paper *paperCases `json:"paper,omitempty"`
}

func (o executeOutput) text() string {
	if o.Paper == nil {
		return executeText(o.Summary)
	}
	return executeText(o.Summary) + tallyText(o.Paper.ID, o.Paper.Tally)
}

// narrowToPaper has execute run a paper's cases.
func (a *app) narrowToPaper(cmd *cobra.Command, name string, o *execute.Options) (*paperCases, error) {
	if name != "" && (len(o.Cases) > 0 || o.Bench != "") {
		return nil, problem.Usage("--from-paper chooses among the workspace's cases, so it goes with neither --case nor --bench").
			Cure("leave one out; `vera cases list --from-paper ID` gives the ids for --case")
	}
	found, err := a.findPaperCases(cmd, name)
	if found != nil {
		o.Cases = found.IDs()
	}
	return found, err
}
