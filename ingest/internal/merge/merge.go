// Package merge folds records into a workspace's papers.
//
// The store keeps every source of a paper. Which sources are one paper, and what that paper says, is a function of
// the set of sources alone, so the order in which they came makes no difference.
package merge

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"vera/ingest/internal/relevance"
	"vera/internal/parallel"
	"vera/internal/store"
)

// Merger adds batches of sources, and remembers what became of the papers.
type Merger struct {
	// Replace lets what files say win over other sources, as a correction does.
	Replace bool
	// Restore lets papers that a person removed come back.
	Restore bool

	fates map[string]fate // by the paper's present id
}

type fate struct{ added, updated, outranked, olderBody, removed bool }

// Outcome sums up the batches so far.
type Outcome struct {
	Added, Updated int
	// Outranked are the papers that keep another title or abstract than a file gave them.
	Outranked []string
	// OlderBody are the papers whose full text is of an older version than the rest.
	OlderBody []string
	// Removed are the papers that were left out, because a person had removed them.
	Removed []string
}

// Outcome counts each paper once, however many sources and batches touched it.
func (m *Merger) Outcome() Outcome {
	o := Outcome{Outranked: []string{}, OlderBody: []string{}, Removed: []string{}}
	for _, id := range slices.Sorted(maps.Keys(m.fates)) {
		f := m.fates[id]
		if f.added {
			o.Added++
		} else if f.updated {
			o.Updated++
		}
		if f.outranked {
			o.Outranked = append(o.Outranked, id)
		}
		if f.olderBody {
			o.OlderBody = append(o.OlderBody, id)
		}
		if f.removed {
			o.Removed = append(o.Removed, id)
		}
	}
	return o
}

// Add stores a batch, which must hold all the records of any file that it holds one of. progress may be nil.
func (m *Merger) Add(ctx context.Context, s *store.Store, batch []store.Source, progress func(done, total int)) error {
	stored, err := related(ctx, s, batch)
	if err != nil {
		return err
	}
	groups := cluster(absorb(itemsOf(stored), batch))
	if met := removalsMet(groups, stored); m.Restore && len(met) > 0 {
		// Such a paper starts anew, from the sources that come now.
		if err := s.ChangePapers([]store.Change{{Drop: met}}); err != nil {
			return err
		}
		return m.Add(ctx, s, batch, progress)
	}
	papers := make([]store.Dossier, len(groups))
	for i, g := range groups {
		papers[i].Paper = g.settle(m.Replace)
	}
	tellApart(groups, papers)
	err = parallel.Each(ctx, 0, len(groups), progress, func(_ context.Context, i int) error {
		papers[i] = groups[i].dossier(papers[i].Paper, stored)
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.ChangePapers(changes(groups, papers, stored)); err != nil {
		return err
	}
	m.count(groups, papers, stored)
	return nil
}

// dossier completes a paper with what the stored papers behind it must hand on.
func (g group) dossier(p store.Paper, stored map[string]store.Dossier) store.Dossier {
	for _, it := range g {
		if it.owner != p.ID && it.owner != "" && isText(it.owner) && !slices.Contains(p.Keys, it.owner) {
			it.Former = sorted(it.Former, []string{it.owner})
			p.Keys = sorted(p.Keys, []string{it.owner})
		}
	}
	p.Relevance = g.judge(p, stored)
	d := store.Dossier{Paper: p}
	for _, it := range g {
		d.Sources = append(d.Sources, it.Source)
	}
	if g.removed(stored) {
		return d.AsRemoved()
	}
	return d
}

// removed hands a removal on to the paper's twins, unless a person has kept or dropped one of those.
func (g group) removed(stored map[string]store.Dossier) bool {
	owners := g.owners()
	return slices.ContainsFunc(owners, func(id string) bool { return stored[id].Removed }) &&
		!slices.ContainsFunc(owners, func(id string) bool { return stored[id].Paper.JudgedBy == store.ByPerson })
}

// removalsMet returns the ids of the removed papers that the batch has a record of.
func removalsMet(groups []group, stored map[string]store.Dossier) []string {
	var ids []string
	for _, g := range groups {
		if g.arrived() {
			ids = append(ids, slices.DeleteFunc(g.owners(), func(id string) bool { return !stored[id].Removed })...)
		}
	}
	return ids
}

func (g group) judge(p store.Paper, stored map[string]store.Dossier) store.Relevance {
	owners := g.owners()
	if slices.Contains(owners, p.ID) {
		owners = append([]string{p.ID}, owners...) // where two verdicts meet, that of the surviving id holds
	}
	for _, id := range owners {
		if r := stored[id].Paper.Relevance; r.JudgedBy == store.ByPerson {
			return r
		}
	}
	if old := stored[p.ID].Paper; !g.arrived() && old.Title == p.Title && old.Abstract == p.Abstract {
		return old.Relevance
	}
	r := store.Relevance{JudgedBy: "rules"}
	r.Relevant, r.Reason = relevance.Judge(p.Title, p.Abstract)
	return r
}

// changes ties together the papers that took sources from the same stored ones.
func changes(groups []group, papers []store.Dossier, stored map[string]store.Dossier) []store.Change {
	ties, holder, live := newForest(len(groups)), map[string]int{}, map[string]bool{}
	for i, g := range groups {
		live[papers[i].Paper.ID] = true
		for _, id := range append(g.owners(), papers[i].Paper.ID) {
			if j, held := holder[id]; held {
				ties.join(i, j)
			}
			holder[id] = i
		}
	}
	all := make([]store.Change, len(groups))
	for i, d := range papers {
		if c := &all[ties.root(i)]; !reflect.DeepEqual(stored[d.Paper.ID], d) {
			c.Put = append(c.Put, d)
		}
	}
	for id, i := range holder {
		if c := &all[ties.root(i)]; !live[id] {
			c.Drop = append(c.Drop, id)
		}
	}
	return all
}

func (m *Merger) count(groups []group, papers []store.Dossier, stored map[string]store.Dossier) {
	next, claimed := map[string]fate{}, map[string]bool{}
	for i, g := range groups {
		p := papers[i].Paper
		if papers[i].Removed {
			next[p.ID] = fate{removed: g.arrived() || m.fates[p.ID].removed}
			continue
		}
		f := fate{added: true, updated: !reflect.DeepEqual(stored[p.ID].Paper, p), outranked: g.outranked(p)}
		f.olderBody = p.BodyVersion != 0 && (g.arrived() || m.fates[p.ID].olderBody)
		for _, id := range g.owners() {
			// A paper that splits in two counts as one that was there, and one that is new.
			f.added = f.added && (m.fates[id].added || claimed[id])
			f.updated = f.updated || m.fates[id].updated
			f.outranked = f.outranked || m.fates[id].outranked
			claimed[id] = true
		}
		next[p.ID] = f
	}
	if m.fates == nil {
		m.fates = map[string]fate{}
	}
	for id := range stored {
		delete(m.fates, id)
	}
	maps.Copy(m.fates, next)
}
