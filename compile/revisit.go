package compile

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/parallel"
	"vera/internal/proof"
	"vera/internal/review"
)

// existing is a case that was chosen before, or a folder that a user made.
type existing struct {
	casefile.Entry
	candidate *candidate // nil if its goal or parts are gone
	fresh     record     // what the parts give now. Its Proof is set if that is known to be good
	onDisk    folder     // empty if there is none
	edited    bool
	foreign   bool // made by hand. It may be a copy, so it counts toward nothing

	attempt attempt
	counter *int // the one in the summary that it goes to, once it is known to be proven
	proven  record
	broken  string
}

func (e *existing) upToDate() bool { return e.fresh.Proof != "" && e.onDisk == e.fresh.folder }

// revisit keeps the cases already chosen, brings them up to date, and never overwrites an edit by hand.
func (c *compiler) revisit(ctx context.Context) error {
	all, err := c.findExisting(ctx, slices.Concat(c.entries, c.spareEntries()))
	if err != nil {
		return err
	}
	stay, err := c.weed(c.setSparesAside(all))
	if err != nil {
		return err
	}
	if err := c.announce(stay); err != nil {
		return err
	}
	err = c.inParallel(ctx, len(stay), func(ctx context.Context, i int) error { return c.refresh(ctx, stay[i]) })
	c.entries = nil
	var stale []string
	for _, e := range stay {
		if why := c.account(e); why != "" {
			stale = append(stale, why)
		}
	}
	if stale != nil {
		c.fail(partsDir(c.Workspace), 0, "the changed parts fail the proof for %s, which stay as they were; first %s",
			display.Count(len(stale), "case"), stale[0])
	}
	return err
}

// announce stores the hashes that cases are about to get, so that none looks edited if the compile is killed.
func (c *compiler) announce(stay []*existing) error {
	c.entries = nil
	changes := false
	for _, e := range stay {
		entry := e.Entry
		if !e.edited && e.fresh.Hash != "" && e.fresh.Hash != e.onDisk.Hash {
			entry.Next, changes = e.fresh.Hash, true
		}
		if !e.foreign {
			c.entries = append(c.entries, entry)
		}
	}
	if !changes {
		return nil
	}
	return c.saveUnfinished()
}

func (c *compiler) findExisting(ctx context.Context, previous []casefile.Entry) ([]*existing, error) {
	entries, listed := slices.Clone(previous), map[string]bool{}
	for _, e := range previous {
		listed[e.ID] = true
	}
	for _, id := range slices.Sorted(maps.Keys(c.folders)) {
		if !listed[id] {
			entries = append(entries, casefile.Entry{ID: id})
		}
	}
	// An approved case that once lost its place gets it back before any other is chosen.
	for _, id := range slices.Sorted(maps.Keys(c.reviews)) {
		if _, there := c.folders[id]; !there && !listed[id] && c.reviews[id].Decision == review.Approved {
			entries = append(entries, casefile.Entry{ID: id, Hash: c.reviews[id].Hash})
		}
	}
	all := make([]*existing, len(entries))
	return all, parallel.Each(ctx, 0, len(entries), nil, func(_ context.Context, i int) error {
		e := &existing{Entry: entries[i], candidate: c.pool.find(entries[i].ID), onDisk: c.folders[entries[i].ID]}
		if e.candidate != nil {
			c.foresee(e)
		}
		if onDisk := e.onDisk.Hash; onDisk != "" {
			e.edited = onDisk != e.Hash && onDisk != e.Next && onDisk != e.fresh.Hash
			if e.foreign = !listed[e.ID] && e.candidate == nil; !e.edited {
				e.Hash = onDisk
			}
		}
		e.Next, all[i] = "", e
		return nil
	})
}

// foresee finds what the parts give now. It builds the case only if the cache cannot tell.
func (c *compiler) foresee(e *existing) {
	known := c.cache.Cases[e.ID]
	if known.Generated && c.cache.Inputs == c.inputs {
		e.fresh = known
		return
	}
	built, err := c.pool.recipe(e.candidate).Build(c.seed)
	if err != nil {
		e.attempt = unbuildable(err)
		return
	}
	e.fresh = record{folder{Hash: built.Hash}, labelsOf(built), true}
	touched := known.Hash == built.Hash && known.Proof != e.onDisk.Proof
	if p, current := proof.Stored(casefile.Dir(c.Workspace, e.ID), built); current && p.Proven && !touched {
		e.fresh.Proof = e.onDisk.Proof
	}
}

// weed removes the cases that have no place any more, and returns the others.
func (c *compiler) weed(all []*existing) (stay []*existing, err error) {
	placed := c.place(all)
	if slices.ContainsFunc(all, func(e *existing) bool { return !placed[e] && e.onDisk.Hash != "" }) {
		c.entries = nil
		for _, e := range all {
			if !e.foreign {
				c.entries = append(c.entries, e.Entry)
			}
		}
		if err := c.saveUnfinished(); err != nil {
			return nil, err
		}
	}
	for _, e := range all {
		if placed[e] {
			stay = append(stay, e)
		} else if err := c.discard(e); err != nil {
			return nil, err
		}
	}
	return stay, nil
}

// place gives the room to edited cases, then to approved ones, and then to the first chosen.
func (c *compiler) place(all []*existing) map[*existing]bool {
	room, placed := c.size, map[*existing]bool{}
	for _, e := range all {
		if placed[e] = e.edited && !c.reviews.Rejected(e.ID); placed[e] && !e.foreign {
			if room--; e.candidate != nil {
				c.pool.choose(e.candidate)
			}
		}
	}
	for _, approved := range []bool{true, false} {
		for _, e := range all {
			if room <= 0 || e.edited || c.reviews.Rejected(e.ID) || c.reviews.Approved(e.ID, e.Hash) != approved || c.Reselect && !approved {
				continue
			}
			// A slip in a part must not cost its cases their place.
			orphan := e.candidate == nil && e.onDisk.Hash != "" && len(c.library.Faults) > 0
			if orphan || e.candidate != nil && c.pool.available(e.candidate) {
				if room, placed[e] = room-1, true; !orphan {
					c.pool.choose(e.candidate)
				}
			}
		}
	}
	return placed
}

// discard takes a case out of the benchmark, and loses nothing that a user wrote.
func (c *compiler) discard(e *existing) error {
	dir := casefile.Dir(c.Workspace, e.ID)
	if e.onDisk.Hash == "" {
		if c.cutOff && exists(casefile.Dir(c.Workspace, "."+e.ID)) { // it was being written or removed
			return remove(dir)
		}
		return nil
	}
	c.summary.Removed++
	if e.edited {
		aside, err := os.MkdirTemp(filepath.Dir(dir), ".edited-")
		if err != nil {
			return err
		}
		c.remark("the rejected case %s had edits by hand; it is now in %s", e.ID, aside)
		return os.Rename(dir, filepath.Join(aside, e.ID))
	}
	if err := remove(dir); err != nil {
		return err
	}
	if hidden := casefile.Dir(c.Workspace, "."+e.ID); exists(hidden) {
		c.remark("the case %s is removed; your other files from its folder are in %s", e.ID, hidden)
	}
	if c.reviews.Approved(e.ID, e.Hash) {
		c.remark("the approved case %s is removed: there is no room for it, or its goal or parts are gone or give a twin", e.ID)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// remove deletes what compile wrote. A folder with other files in it, such as notes, is hidden instead.
func remove(dir string) error {
	hidden, err := casefile.Hide(dir)
	if err != nil {
		return err
	}
	for _, name := range casefile.FileNames {
		if err := os.Remove(filepath.Join(hidden, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	_ = os.Remove(hidden)
	return nil
}

// refresh rebuilds a case that is out of date. If that cannot be done, the folder stays as long as it is proven.
func (c *compiler) refresh(ctx context.Context, e *existing) (err error) {
	if !e.edited && e.fresh.Hash != "" {
		if e.upToDate() {
			e.proven, e.counter = e.fresh, &c.summary.Unchanged
			return nil
		}
		if e.attempt, err = c.admit(ctx, e.candidate); err != nil {
			return err
		} else if e.attempt.Hash != "" {
			if e.Hash, e.proven, e.counter = e.attempt.Hash, e.attempt.record, &c.summary.Updated; e.onDisk.Hash == "" {
				e.counter = &c.summary.Added
			}
			return nil
		}
	}
	if e.onDisk.Hash == "" {
		return nil
	}
	return c.keep(ctx, e)
}

// keep leaves a case as it is found, and proves it unless compile itself stored this very proof.
func (c *compiler) keep(ctx context.Context, e *existing) (err error) {
	dir := casefile.Dir(c.Workspace, e.ID)
	kept, unreadable := casefile.Load(c.Workspace, e.ID)
	if unreadable != nil {
		e.broken = unreadable.Error()
		return nil //nolint:nilerr // it is reported with the summary
	}
	p, current := proof.Stored(dir, kept)
	if !current || c.cache.Cases[e.ID].folder != e.onDisk {
		if unusable := c.hub.Check(kept.State.Servers); unusable != nil {
			e.broken = unusable.Error()
			return nil //nolint:nilerr // it is reported with the summary
		}
		if p, err = proof.Prove(ctx, c.judge, c.hub, kept); err != nil {
			return err
		}
	}
	if p.Proven {
		e.proven, e.counter = record{folder{kept.Hash, disk.Hash(p.Bytes())}, labelsOf(kept), false}, &c.summary.Kept
	} else {
		e.broken = p.Failures()[0].String()
	}
	return p.Store(dir)
}

// account puts a case in the summary and the manifest. If it is out of date and could not be rebuilt, it says why.
func (c *compiler) account(e *existing) (stale string) {
	dir := casefile.Dir(c.Workspace, e.ID)
	if e.attempt.failed != nil && !e.edited {
		if c.reject(e.candidate, e.attempt); e.onDisk.Hash == "" {
			c.pool.drop(e.candidate)
			return ""
		}
		stale = e.attempt.failed[0].Text + " (" + c.example(e.ID) + ")"
	}
	if e.broken != "" {
		c.fail(dir, 0, "%s; mend the case, or delete its folder to have it made again", e.broken)
	}
	if e.counter != nil {
		c.proven[e.ID] = e.proven
	}
	if e.foreign {
		c.note("%s was added by hand or by `vera evolve`: it is run with the others, and not counted among them", dir)
		return stale
	}
	if e.counter != nil {
		*e.counter++
		c.summary.Cases++
	}
	c.entries = append(c.entries, e.Entry)
	return stale
}
