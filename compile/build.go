package compile

import (
	"context"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/proof"
)

// inParallel calls work for each index, and reports progress.
func (c *compiler) inParallel(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	// Proofs make much garbage and keep little.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	return parallel.Each(ctx, 0, n, func(int, int) {
		if c.done++; c.Progress != nil {
			total := min(c.size, c.summary.Distinct)
			c.Progress(min(c.done, total), total)
		}
	}, work)
}

// attempt is a candidate after building and proving. With no failed rows it is in the workspace.
type attempt struct {
	record
	failed []failedRow
	// disproof is kept for the author of a part to read. It is nil if the case could not be built.
	disproof *proof.Proof
}

func unbuildable(err error) attempt { return attempt{failed: []failedRow{{"build", err.Error()}}} }

// admit builds and proves a candidate, and writes it if it passes. The case itself is let go, to save memory.
func (c *compiler) admit(ctx context.Context, chosen *candidate) (attempt, error) {
	built, err := c.pool.recipe(chosen).Build(c.seed)
	if err != nil {
		return unbuildable(err), nil
	}
	p, err := proof.Prove(ctx, c.judgeOf(chosen), c.hub, built)
	if err != nil {
		return attempt{}, err
	}
	if !p.Proven {
		a := attempt{disproof: &p}
		for _, row := range p.Failures() {
			a.failed = append(a.failed, failedRow{row.Name, row.String()})
		}
		return a, nil
	}
	content := p.Bytes()
	if err := built.Write(casefile.Dir(c.Workspace, built.ID), content); err != nil {
		return attempt{}, err
	}
	return attempt{record: record{folder{built.Hash, disk.Hash(content)}, labelsOf(built), true}}, nil
}

// judgeOf spares the child process only where every line of the verifier is shipped.
func (c *compiler) judgeOf(chosen *candidate) *judge.Judge {
	if slices.ContainsFunc(chosen.parts[:], c.pool.isOwn) {
		return c.judge
	}
	return c.trusting
}

// fill adds cases that pass the filter, until there are enough or no more.
func (c *compiler) fill(ctx context.Context, only filter) error {
	for c.pool.shareOut(c.size); ; {
		batch := c.pool.next(c.size-len(c.entries), only)
		if len(batch) == 0 {
			return nil
		}
		// The choice is stored before the work, so that a compile that is cut off ends with the same cases.
		first := len(c.entries)
		for _, chosen := range batch {
			c.entries = append(c.entries, casefile.Entry{ID: c.pool.recipe(chosen).ID()})
		}
		if err := c.save(nil); err != nil {
			return err
		}
		attempts := make([]attempt, len(batch))
		err := c.inParallel(ctx, len(batch), func(ctx context.Context, i int) (err error) {
			attempts[i], err = c.admit(ctx, batch[i])
			return err
		})
		c.entries = c.entries[:first]
		for i, a := range attempts {
			if a.failed != nil {
				c.reject(batch[i], a)
				c.pool.drop(batch[i])
				continue
			}
			id := c.pool.recipe(batch[i]).ID()
			if c.entries = append(c.entries, casefile.Entry{ID: id, Hash: a.Hash}); a.Hash != "" {
				c.proven[id] = a.record
				c.summary.Cases++
				c.countChosen(id, a.Hash)
			}
		}
		if err != nil {
			return err
		}
		c.pool.giveUp()
	}
}

// countChosen takes back the removal of a case that is chosen again, as under Reselect.
func (c *compiler) countChosen(id, hash string) {
	switch s := &c.summary; c.folders[id].Hash {
	case "":
		s.Added++
	case hash:
		s.Removed, s.Unchanged = s.Removed-1, s.Unchanged+1
	default:
		s.Removed, s.Updated = s.Removed-1, s.Updated+1
	}
}

// rejectedDir holds, until the parts change, the first failed case of each part in the workspace.
const rejectedDir = "rejected"

// reject counts a failed attempt, and keeps it for the author of the part.
func (c *compiler) reject(candidate *candidate, a attempt) {
	r, p := c.pool.recipe(candidate), c.pool
	first := slices.ContainsFunc(candidate.parts[:], func(part int32) bool { return p.isOwn(part) && p.failedWith.at(part, part) == 0 })
	if dir := filepath.Join(c.Workspace, rejectedDir, r.ID()); first && a.disproof != nil && !exists(dir) {
		if built, err := r.Build(c.seed); err == nil {
			_ = built.Write(dir, a.disproof.Bytes()) // the failure is reported with or without it
		}
	}
	c.summary.Rejected[casefile.FailedProof]++
	p.record(setback{r.ID(), a.failed, candidate})
}

// example names a failed case, by its folder if it has one.
func (c *compiler) example(id string) string {
	if dir := filepath.Join(c.Workspace, rejectedDir, id); exists(dir) {
		return "the case is in " + dir
	}
	return "in the case " + id
}

// clearRejected removes the cases that reject wrote, unless they were edited or have other files with them.
func (c *compiler) clearRejected() error {
	parent := filepath.Join(c.Workspace, rejectedDir)
	names, _ := casefile.Folders(parent) // whatever else has this name is the user's
	for _, name := range names {
		dir := filepath.Join(parent, name)
		stored, err := casefile.Read(dir)
		if err != nil {
			continue
		}
		entries, _ := os.ReadDir(dir)
		if p, current := proof.Stored(dir, stored); current && !p.Proven && len(entries) == len(casefile.FileNames) {
			if err := remove(dir); err != nil {
				return err
			}
			_ = os.Remove(parent) // if it is empty now
		}
	}
	return nil
}
