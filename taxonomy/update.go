package taxonomy

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/plan"
	"vera/taxonomy/internal/rules"
	"vera/taxonomy/internal/vocabulary"
)

// update is one call of Update.
type update struct {
	Options
	store    *store.Store
	history  tree.History
	settings store.Settings
	reader   *vocabulary.Reader
	papers   map[string]store.Paper // all but those that are set aside
	relevant []store.Paper          // those that the author reads
	ids      []string               // of all relevant papers
	// released are all the shipped findings, and shipped those that still speak for their papers.
	released, shipped []store.Finding
	summary           Summary

	subject store.Paper // FromPaper
	waived  []string    // the ids of the papers that need no other support
}

func (u *update) run(ctx context.Context) error {
	if err := u.load(); err != nil {
		return err
	}
	read := u.readByModel
	if u.settings.Author == rules.Name {
		read = u.readByRules
	}
	found, err := read(ctx)
	if err != nil {
		return err
	}
	if u.DryRun && u.summary.Model != nil && u.summary.Model.Papers+u.summary.Model.Usage.Calls > 0 {
		waiting, err := u.store.Candidates()
		u.summarise(nil, len(waiting))
		return err
	}
	passed, refused := gate(found, u.papers)
	u.summary.Refused += len(refused)
	carried, err := u.carried(passed)
	if err != nil {
		return err
	}
	return u.commit(append(passed, carried...))
}

func (u *update) load() error {
	var papers []store.Paper
	var loading errgroup.Group
	loading.Go(u.loadHistory)
	loading.Go(func() (err error) {
		papers, err = u.store.Papers()
		return err
	})
	if err := loading.Wait(); err != nil {
		return err
	}
	h := &u.history
	h.Head.Curated = h.Head.Curated || u.Curated
	u.papers = map[string]store.Paper{}
	for _, p := range papers {
		if h.IsSetAside(p.ID, p.Keys...) {
			u.summary.SetAside++
			continue
		}
		if u.papers[p.ID] = p; p.Relevant {
			u.relevant, u.ids = append(u.relevant, p), append(u.ids, p.ID)
		}
	}
	h.Head.Papers, h.Head.Relevant = len(papers), len(u.relevant)
	v, err := vocabulary.Load()
	if err != nil {
		return err
	}
	if u.reader, err = v.NewReader(); err != nil {
		return err
	}
	if err := u.settle(); err != nil {
		return err
	}
	if err := u.waive(); err != nil {
		return err
	}
	return u.loadShipped()
}

func (u *update) loadHistory() error {
	h, found, err := tree.Load(u.store)
	switch {
	case err != nil:
	case found && u.Empty && h.Head.Shipped > 0:
		err = problem.Usage("the workspace %s started from the shipped taxonomy, so it cannot start from nothing", u.Workspace).
			Cure("leave out --empty, or use a new workspace with -w")
	case !found && u.Empty:
		h = tree.Empty()
	case !found:
		h, err = tree.Current(u.store)
	}
	u.history = h
	return err
}

// loadShipped takes the shipped findings, less those of papers that the workspace has its own copy of or has removed.
func (u *update) loadShipped() error {
	if u.history.Head.Shipped == 0 {
		return nil
	}
	release, err := tree.Shipped()
	if err != nil {
		return err
	}
	removed, err := u.store.RemovedPapers()
	u.released = release.Findings()
	// An entry of a bibliography says less than the abstract that the shipped findings came from.
	for _, f := range u.released {
		if p, own := u.papers[f.Cite.Paper]; own && p.Abstract+p.Body == "" && (p.Relevant || p.JudgedBy != store.ByPerson) {
			delete(u.papers, p.ID)
		}
	}
	u.relevant = slices.DeleteFunc(u.relevant, func(p store.Paper) bool { return u.papers[p.ID].ID == "" })
	u.shipped = slices.DeleteFunc(slices.Clone(u.released), func(f store.Finding) bool {
		_, gone := slices.BinarySearch(removed, f.Cite.Paper)
		return gone && !u.history.IsSetAside(f.Cite.Paper) || u.papers[f.Cite.Paper].ID != ""
	})
	return err
}

func (u *update) commit(findings []store.Finding) error {
	h := &u.history
	in := plan.Input{
		Tree: h.Tree, Findings: slices.Concat(u.shipped, findings), Papers: u.papers, Terms: u.reader.Terms,
		MinSupport: u.settings.MinSupport, Waived: u.waived, Author: u.settings.Author, ShippedAuthor: rules.Name,
	}
	if h.Head.Curated {
		in.Curated = u.reader.Curated
	}
	ops, waiting, err := plan.Reconcile(in)
	if err != nil {
		return err
	}
	if err := u.describeSubject(waiting); err != nil {
		return err
	}
	ids := u.ids
	if m := u.summary.Model; m != nil {
		unread := map[string]bool{}
		for _, f := range m.Unread {
			unread[f.ID] = true
		}
		learned := h.LearnedPapers()
		ids = slices.DeleteFunc(ids, func(id string) bool {
			_, before := slices.BinarySearch(learned, id)
			return unread[id] && !before
		})
	}
	h.Append(ops)
	h.Note(u.settings, ids)
	if u.summarise(ops, len(waiting)); u.DryRun {
		return nil
	}
	// The log goes first, so that no crash leaves a promoted candidate's findings in neither.
	if err := h.Save(u.store); err != nil {
		return err
	}
	return u.store.PutCandidates(waiting)
}

func (u *update) summarise(ops []store.Op, waiting int) {
	s, head, kinds := &u.summary, u.history.Head, tree.Tally(ops)
	s.Version, s.Author, s.MinSupport, s.DryRun = head.Current().Hash, u.settings.Author, u.settings.MinSupport, u.DryRun
	s.Created, s.Updated, s.Merged, s.Deleted = kinds[tree.Create], kinds[tree.Update], kinds[tree.Merge], kinds[tree.Delete]
	s.Papers, s.Relevant, s.ShippedPapers = head.Papers, head.Relevant, head.Shipped
	s.Leaves, s.Candidates = tree.Census(u.history.Tree.Entries()), waiting
}
