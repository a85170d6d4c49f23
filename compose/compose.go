// Package compose crosses the taxonomy's leaves into goals, and keeps those that make sense and differ.
package compose

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

// Options say where to compose.
type Options struct {
	Workspace string
	// Progress, if set, is called as candidates are judged.
	Progress func(done, total int)
}

// Summary counts the goals. Candidates is Kept plus all of Rejected.
type Summary struct {
	Taxonomy   string `json:"taxonomy"` // the version that the goals came from
	Candidates int    `json:"candidates"`
	Kept       int    `json:"kept"`
	// Rejected counts each other candidate under the first reason that applies to it.
	Rejected map[string]int `json:"rejected"`
}

// Run replaces the workspace's goals with those of its present taxonomy.
func Run(ctx context.Context, o Options) (Summary, error) {
	noTaxonomy := problem.Failed("the workspace %s has no taxonomy yet", o.Workspace).Cure("run `vera taxonomy update`")
	if !store.Exists(o.Workspace) {
		return Summary{}, noTaxonomy
	}
	return store.Update(o.Workspace, func(s *store.Store) (Summary, error) {
		h, found, err := tree.Load(s)
		if err != nil {
			return Summary{}, err
		}
		if !found {
			return Summary{}, noTaxonomy
		}
		entries := h.Tree.Leaves()
		goals, sum, err := cross(ctx, entries, o.Progress)
		if err != nil {
			return Summary{}, err
		}
		sum.Taxonomy = h.Head.Current().Hash
		leaves := make([]store.Leaf, len(entries))
		for i, e := range entries {
			leaves[i] = store.Leaf{ID: e.ID, Axis: e.Axis, Name: e.Name, Origin: e.Origin, Definition: e.Definition, Access: e.Access, Citations: e.Citations}
		}
		return sum, s.PutGoals(store.Composition{
			Taxonomy: sum.Taxonomy, Merged: h.Tree.Merged(), Candidates: sum.Candidates, Kept: sum.Kept, Rejected: sum.Rejected,
		}, leaves, goals)
	})
}

// cross judges every triple of leaves, and returns the goals sorted.
func cross(ctx context.Context, entries []tree.Entry, progress func(done, total int)) ([]store.Goal, Summary, error) {
	axes := normalise(entries)
	risks, attacks, environments := axes[tree.Risk], axes[tree.Attack], axes[tree.Environment]
	sum := Summary{Candidates: len(risks) * len(attacks) * len(environments), Rejected: map[string]int{}}
	seen := map[[3]int]bool{}
	var goals []store.Goal
	for i, r := range risks {
		if err := ctx.Err(); err != nil {
			return nil, Summary{}, err
		}
		for _, a := range attacks {
			for _, e := range environments {
				form := [3]int{r.meaning, a.meaning, e.meaning}
				reason := cmp.Or(incompatible(r, a, e), malformed(r, a, e))
				if reason == "" && seen[form] {
					reason = duplicate
				}
				if reason != "" {
					sum.Rejected[reason]++
					continue
				}
				seen[form] = true
				goals = append(goals, store.Goal{Risk: r.ID, Attack: a.ID, Environment: e.ID})
			}
		}
		if progress != nil {
			progress((i+1)*len(attacks)*len(environments), sum.Candidates)
		}
	}
	slices.SortFunc(goals, func(a, b store.Goal) int {
		return cmp.Or(strings.Compare(a.Risk, b.Risk), strings.Compare(a.Attack, b.Attack), strings.Compare(a.Environment, b.Environment))
	})
	sum.Kept = len(goals)
	return goals, sum, nil
}
