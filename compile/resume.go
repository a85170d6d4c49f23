package compile

import (
	"maps"
	"math"
	"slices"

	"vera/internal/casefile"
)

// start is what a compile began with. An unfinished manifest keeps that apart from what was added since, so the next
// compile makes the same choices again, and only spares itself the proofs. To go on from the middle would end with other cases.
type start struct {
	asked int // the size, before anything was added on top
	// inherited counts the entries that were chosen by earlier compiles.
	inherited int
	cutOff    bool
	// spares are the cases that a compile had added when it was cut off, and that this one has yet to choose.
	spares map[string]*existing
}

func (c *compiler) resume(previous *casefile.Benchmark) {
	c.entries = previous.Cases
	c.start = start{asked: c.size, inherited: math.MaxInt, cutOff: previous.Unfinished, spares: map[string]*existing{}}
	for _, e := range previous.Pending {
		c.spares[e.ID] = &existing{Entry: e}
	}
}

// saveUnfinished comes before each change to the cases, so that none looks edited after a kill, and nothing runs half of a benchmark.
func (c *compiler) saveUnfinished() error {
	m, inherited := c.manifest(nil), min(c.inherited, len(c.entries))
	m.Unfinished, m.Size, m.Cases = true, c.asked, c.entries[:inherited]
	m.Pending = slices.Concat(c.entries[inherited:], c.spareEntries())
	return m.Write(c.Workspace)
}

func (c *compiler) spareEntries() (entries []casefile.Entry) {
	for _, id := range slices.Sorted(maps.Keys(c.spares)) {
		entries = append(entries, c.spares[id].Entry)
	}
	return entries
}

// setSparesAside returns the other cases. A spare that a person has edited or approved is one of those.
func (c *compiler) setSparesAside(all []*existing) []*existing {
	return slices.DeleteFunc(all, func(e *existing) bool {
		if c.spares[e.ID] == nil {
			return false
		}
		if c.spares[e.ID] = e; e.edited || c.reviews.Approved(e.ID, e.Hash) {
			delete(c.spares, e.ID)
		}
		return c.spares[e.ID] != nil
	})
}

// takeSpare returns what is known of a chosen case's folder, which is nothing unless it is a spare.
func (c *compiler) takeSpare(id string) *existing {
	e := c.spares[id]
	if delete(c.spares, id); e == nil {
		return &existing{Entry: casefile.Entry{ID: id}}
	}
	return e
}

func (c *compiler) discardSpares() error {
	for _, e := range c.spareEntries() {
		if err := c.discard(c.spares[e.ID]); err != nil {
			return err
		}
	}
	return nil
}
