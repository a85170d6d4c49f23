package compile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/parallel"
	"vera/internal/proof"
)

// inParallel calls work for each index, and reports progress.
func (c *compiler) inParallel(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	return parallel.Each(ctx, 0, n, func(int, int) {
		if c.done++; c.Progress != nil {
			total := min(c.size, c.summary.Distinct)
			c.Progress(min(c.done, total), total)
		}
	}, work)
}

// attempt is a candidate after building and proving. With no failure it is in the workspace.
type attempt struct {
	hash    string
	failure string
	// unproven and its proof are kept for the author of a part to read.
	unproven *casefile.Case
	proof    proof.Proof
}

func (c *compiler) admit(ctx context.Context, built *casefile.Case) (attempt, error) {
	p, err := proof.Prove(ctx, c.judge, built)
	if err != nil {
		return attempt{}, err
	}
	if !p.Proven {
		return attempt{failure: p.Failures()[0].String(), unproven: built, proof: p}, nil
	}
	if err := built.Write(casefile.Dir(c.Workspace, built.ID), p.Bytes()); err != nil {
		return attempt{}, err
	}
	return attempt{hash: built.Hash}, nil
}

// fill adds cases, with the part if it is set, until there are enough or no more.
func (c *compiler) fill(ctx context.Context, part *recipe.Part) error {
	for {
		batch := c.pool.next(c.size-len(c.entries), part)
		if len(batch) == 0 {
			return nil
		}
		// The choice is stored before the work, so that a compile that is cut off ends with the same cases.
		first := len(c.entries)
		for _, chosen := range batch {
			c.entries = append(c.entries, casefile.Entry{ID: chosen.ID()})
		}
		if err := c.save(false); err != nil {
			return err
		}
		attempts := make([]attempt, len(batch))
		err := c.inParallel(ctx, len(batch), func(ctx context.Context, i int) error {
			built, err := batch[i].Build(c.seed)
			if err != nil {
				attempts[i].failure = err.Error()
				return nil //nolint:nilerr // a candidate that cannot be built is rejected, and the others go on
			}
			attempts[i], err = c.admit(ctx, built)
			return err
		})
		c.entries = c.entries[:first]
		for i, a := range attempts {
			if a.failure != "" {
				c.pool.drop(batch[i], c.reject(batch[i], a))
				continue
			}
			if c.entries = append(c.entries, casefile.Entry{ID: batch[i].ID(), Hash: a.hash}); a.hash != "" {
				c.summary.Cases++
				c.summary.Added++
			}
		}
		if err != nil {
			return err
		}
		c.pool.giveUp()
	}
}

// rejectedDir holds, until the next compile, the first failed case of each part in the workspace.
const rejectedDir = "rejected"

// reject counts a failed attempt, and words it for the author of the part.
func (c *compiler) reject(candidate *candidate, a attempt) string {
	c.summary.Rejected[casefile.FailedProof]++
	first := false
	for _, part := range candidate.ownParts() {
		first, c.shown[part] = first || !c.shown[part], true
	}
	dir := filepath.Join(c.Workspace, rejectedDir, candidate.ID())
	if first && !exists(dir) && a.unproven != nil && a.unproven.Write(dir, a.proof.Bytes()) == nil {
		return fmt.Sprintf("%s (the case is in %s)", a.failure, dir)
	}
	return a.failure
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
