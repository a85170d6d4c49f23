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
		if err := c.add(ctx, batch); err != nil {
			return err
		}
		c.pool.giveUp()
	}
}

// add proves the batch, and lists the cases that pass. After an error it lists those that it has not come to as well.
func (c *compiler) add(ctx context.Context, batch []*candidate) error {
	first, cases := len(c.entries), make([]*existing, len(batch))
	for i, chosen := range batch {
		cases[i] = c.takeSpare(c.pool.recipe(chosen).ID())
		c.entries = append(c.entries, cases[i].Entry)
	}
	if err := c.saveUnfinished(); err != nil {
		return err
	}
	err := c.inParallel(ctx, len(batch), func(ctx context.Context, i int) (err error) {
		if e := cases[i]; e.upToDate() {
			e.attempt.record = e.fresh
		} else {
			e.attempt, err = c.admit(ctx, batch[i])
		}
		return err
	})
	c.entries = c.entries[:first]
	for i, e := range cases {
		if e.attempt.failed != nil {
			c.reject(batch[i], e.attempt)
			if c.pool.drop(batch[i]); e.onDisk.Hash != "" {
				c.spares[e.ID] = e
			}
			continue
		}
		if e.attempt.Hash != "" {
			e.Hash, c.proven[e.ID] = e.attempt.Hash, e.attempt.record
			c.summary.Cases++
			c.countChosen(e)
		}
		c.entries = append(c.entries, e.Entry)
	}
	return err
}

// countChosen takes back the removal of a case that is chosen again, as under Reselect. A spare was never removed.
func (c *compiler) countChosen(e *existing) {
	s, before := &c.summary, c.folders[e.ID].Hash
	if before != e.onDisk.Hash {
		s.Removed--
	}
	switch before {
	case "":
		s.Added++
	case e.Hash:
		s.Unchanged++
	default:
		s.Updated++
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
