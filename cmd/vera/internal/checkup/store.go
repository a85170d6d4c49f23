package checkup

import (
	"context"
	"errors"
	"fmt"

	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

func (c *checkup) store(context.Context) error {
	dir := store.Dir(c.Workspace)
	if !store.Exists(c.Workspace) {
		return nil
	}
	if c.Mend {
		// What cannot be mended is reported below.
		if mended, err := store.Update(c.Workspace, (*store.Store).Mend); err == nil && mended {
			c.Mended = append(c.Mended, dir)
		} else if problem.DiskFull(err) || errors.Is(err, disk.ErrLocked) {
			return err
		}
	}
	_, err := store.Examine(c.Workspace, func(s *store.Store) (bool, error) { return true, c.records(s, dir) })
	if _, own := problem.Explain(err); own != "" && !errors.Is(err, store.ErrDamaged) && !errors.Is(err, disk.ErrLocked) {
		c.add(Finding{Unchecked, dir, err.Error(), own, ""})
	} else if err != nil {
		c.add(c.unreadable(dir, err, "restore the folder from a copy. Or set it aside, and ingest and learn again: cases and runs stay, "+
			"but your edits to papers and taxonomy and the stored replies of models go with it", c.setAside(dir)))
	}
	return nil
}

func (c *checkup) records(s *store.Store, dir string) error {
	h, started, err := tree.Load(s)
	if err != nil {
		return err
	}
	v, err := s.Survey()
	if err != nil {
		return err
	}
	c.Papers = v.Papers
	mend, update := c.vera("check", "--mend"), ""
	if started {
		c.taxonomy, update = h.Head.Current().Hash, c.vera("taxonomy", "update")
	}
	for _, bad := range []struct {
		keys          []string
		cure, command string
	}{
		{v.BadPapers, "drop them, and then ingest those papers again", mend},
		{v.BadIndex, "build the index again", mend},
		{v.BadCrawls, "drop them; those crawls then start at their beginning", mend},
		{v.BadCandidates, "drop them, and learn again", inTurn(mend, update)},
		{v.BadMemos, "drop them; an author works them out again, which a model charges for", mend},
	} {
		if bad.keys != nil {
			c.add(Finding{Damage, dir, fmt.Sprintf("%s cannot be read, first %s", display.Count(len(bad.keys), "record"), bad.keys[0]), bad.cure, bad.command})
		}
	}
	if v.Unindexed != nil && v.BadIndex == nil {
		c.add(Finding{Damage, dir, fmt.Sprintf("the index lacks %s, first %s, so another copy would be added as a new paper",
			display.Count(len(v.Unindexed), "paper"), v.Unindexed[0]), "build the index again", mend})
	}
	if v.OpenCrawls > 0 {
		c.add(Finding{Harmless, dir, display.Count(v.OpenCrawls, "crawl") + " did not come to the end", "give the same `vera ingest` again", ""})
	}
	if started && h.Head.Papers != v.Papers {
		c.add(Finding{Harmless, dir, fmt.Sprintf("it has %s, and had %d at the last update of the taxonomy", display.Count(v.Papers, "paper"), h.Head.Papers),
			"update the taxonomy", update})
	}
	goals, begun, _ := s.Composition() // the survey has that error
	c.composed = started && v.BadGoals == nil && goals.Taxonomy == c.taxonomy
	if v.BadGoals != nil {
		c.add(Finding{Damage, dir, v.BadGoals.Error(), "drop the goals, and compose them again", inTurn(mend, c.vera("compose"))})
	} else if begun && !c.composed {
		c.add(Finding{Harmless, dir, "no compose has finished since the taxonomy last changed", "compose the goals", c.vera("compose")})
	}
	return nil
}
