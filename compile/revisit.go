package compile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/proof"
)

// existing is a case that was chosen before, or a folder that a user made.
type existing struct {
	casefile.Entry
	candidate *candidate     // nil if its goal or parts are gone
	built     *casefile.Case // what the parts give now
	onDisk    string         // the hash of its folder, or empty if there is none
	edited    bool
	foreign   bool // made by hand. It may be a copy, so it counts toward nothing

	attempt attempt
	counter *int // the one in the summary that it goes to, once it is known to be proven
	broken  string
}

// revisit keeps the cases already chosen, brings them up to date, and never overwrites an edit by hand.
func (c *compiler) revisit(ctx context.Context, previous []casefile.Entry) error {
	c.entries = previous // what an interruption leaves in the manifest
	all, err := c.findExisting(previous)
	if err = errors.Join(err, c.clearRejected()); err != nil {
		return err
	}
	stay, err := c.weed(all)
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
		c.fail(filepath.Join(c.Workspace, "parts"), 0, "the changed parts fail the proof for %s, which stay as they were; first %s",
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
		if !e.edited && e.built != nil && e.built.Hash != e.onDisk {
			entry.Next, changes = e.built.Hash, true
		}
		if !e.foreign {
			c.entries = append(c.entries, entry)
		}
	}
	if !changes {
		return nil
	}
	return c.save(false)
}

func (c *compiler) findExisting(previous []casefile.Entry) ([]*existing, error) {
	present, err := casefile.Present(c.Workspace)
	if err != nil {
		return nil, err
	}
	entries, listed := slices.Clone(previous), map[string]bool{}
	for _, e := range previous {
		listed[e.ID] = true
	}
	for _, id := range present {
		if !listed[id] {
			entries = append(entries, casefile.Entry{ID: id})
		}
	}
	var all []*existing
	for _, entry := range entries {
		e := &existing{Entry: entry, candidate: c.pool.byID[entry.ID]}
		if e.candidate != nil {
			if e.built, err = e.candidate.Build(c.seed); err != nil {
				e.attempt.failure = err.Error()
			}
		}
		if _, there := slices.BinarySearch(present, e.ID); there {
			files, _ := casefile.ReadFiles(casefile.Dir(c.Workspace, e.ID)) // a missing file is an edit too
			e.onDisk = files.Hash()
			e.edited = e.onDisk != e.Hash && e.onDisk != e.Next && (e.built == nil || e.onDisk != e.built.Hash)
			if e.foreign = !listed[e.ID] && e.candidate == nil; !e.edited {
				e.Hash = e.onDisk
			}
		}
		e.Next = ""
		all = append(all, e)
	}
	return all, nil
}

// weed removes the generated cases that have no place any more, and returns the others.
func (c *compiler) weed(all []*existing) ([]*existing, error) {
	room := c.size
	for _, e := range all {
		if e.edited && !e.foreign {
			if room--; e.candidate != nil {
				e.candidate.choose()
			}
		}
	}
	var stay []*existing
	for _, e := range all {
		// A slip in a part must not cost its cases their place.
		orphan := e.candidate == nil && e.onDisk != "" && len(c.library.Faults) > 0
		switch {
		case e.edited:
			stay = append(stay, e)
		case !c.Reselect && room > 0 && (orphan || e.candidate != nil && e.candidate.available()):
			if room, stay = room-1, append(stay, e); !orphan {
				e.candidate.choose()
			}
		case e.onDisk != "":
			if err := remove(casefile.Dir(c.Workspace, e.ID)); err != nil {
				return nil, err
			}
			c.summary.Removed++
			if hidden := casefile.Dir(c.Workspace, "."+e.ID); exists(hidden) {
				c.note("the case %s is removed; your other files from its folder are in %s", e.ID, hidden)
			}
		}
	}
	return stay, nil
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
	dir := casefile.Dir(c.Workspace, e.ID)
	if !e.edited && e.built != nil {
		if p, current := proof.Stored(dir, e.built); e.onDisk == e.built.Hash && current && p.Proven {
			e.Hash, e.counter = e.onDisk, &c.summary.Unchanged
			return nil
		}
		if e.attempt, err = c.admit(ctx, e.built); err != nil {
			return err
		} else if e.attempt.hash != "" {
			if e.Hash, e.counter = e.attempt.hash, &c.summary.Updated; e.onDisk == "" {
				e.counter = &c.summary.Added
			}
			return nil
		}
	}
	if e.onDisk == "" {
		return nil
	}
	kept, unreadable := casefile.Load(c.Workspace, e.ID)
	if unreadable != nil {
		e.broken = unreadable.Error()
		return nil //nolint:nilerr // it is reported with the summary
	}
	p, current := proof.Stored(dir, kept)
	if !current {
		if p, err = proof.Prove(ctx, c.judge, kept); err != nil {
			return err
		}
	}
	if p.Proven {
		e.counter = &c.summary.Kept
	} else {
		e.broken = p.Failures()[0].String()
	}
	return p.Store(dir)
}

// account puts a case in the summary and the manifest. If it is out of date and could not be rebuilt, it says why.
func (c *compiler) account(e *existing) (stale string) {
	dir := casefile.Dir(c.Workspace, e.ID)
	if e.attempt.failure != "" && !e.edited {
		why := c.reject(e.candidate, e.attempt)
		if e.onDisk == "" {
			c.pool.drop(e.candidate, why)
			return ""
		}
		stale = e.ID + ": " + why
	}
	if e.broken != "" {
		c.fail(dir, 0, "%s; mend the case, or delete its folder to have it made again", e.broken)
	}
	if e.foreign {
		c.note("%s was added by hand: it is run with the others, and not counted among them", dir)
		return stale
	}
	if e.counter != nil {
		*e.counter++
		c.summary.Cases++
	}
	c.entries = append(c.entries, e.Entry)
	return stale
}
