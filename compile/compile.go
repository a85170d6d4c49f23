// Package compile turns a workspace's goals into proven cases.
package compile

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/store"
)

const defaultSize = 200

// Options say how many cases to have, and where.
type Options struct {
	Workspace string
	// Cases is how many cases to end with. With 0 it is the number last asked for, or 200, and a part in the
	// workspace that has no case gets some on top.
	Cases int
	// Seed is the root seed. With nil it is the last one used, or 0.
	Seed *int64
	// Reselect chooses afresh instead of keeping the cases already chosen. Edited cases stay.
	Reselect bool
	// Progress, if set, is called as cases are proven.
	Progress func(done, total int)
}

// Summary describes the cases afterwards. Added, Updated, Unchanged and Kept add up to Cases.
type Summary struct {
	Cases     int `json:"cases"`
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	// Kept counts proven cases that were left as they are: edited by hand, or from a part that is now faulty.
	Kept    int `json:"kept"`
	Removed int `json:"removed"`
	// Distinct is how many different cases the goals and parts allow.
	Distinct int            `json:"distinct"`
	Rejected map[string]int `json:"rejected"`
	Failures []Failure      `json:"failures"`
	Notes    []string       `json:"notes"`
}

// Failure is a part, or a case edited by hand, that could not be used.
type Failure struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

type compiler struct {
	Options
	seed    int64
	size    int
	goals   store.GoalSet
	funnel  casefile.Funnel
	judge   *judge.Judge
	library *recipe.Library
	pool    *pool
	entries []casefile.Entry
	summary Summary
	done    int
	shown   map[*recipe.Part]bool // has a case in rejectedDir
}

// Run brings the workspace's cases up to date. Faulty parts go to the summary, and the others still compile.
func Run(ctx context.Context, o Options) (Summary, error) {
	if o.Cases < 0 {
		return Summary{}, problem.Usage("the number of cases is %d", o.Cases).Cure("give --cases a number above 0")
	}
	goals, err := store.ReadGoals(o.Workspace)
	if err != nil {
		return Summary{}, err
	}
	unlock, err := disk.Lock(filepath.Join(o.Workspace, "cases.lock"), "the workspace "+o.Workspace)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	previous, err := casefile.ReadBenchmark(o.Workspace)
	if err != nil {
		return Summary{}, err
	}
	previous = cmp.Or(previous, &casefile.Benchmark{Size: defaultSize})

	c := &compiler{Options: o, seed: *cmp.Or(o.Seed, &previous.Seed), size: cmp.Or(o.Cases, previous.Size), judge: judge.New()}
	defer c.judge.Close()
	if c.library, err = recipe.Load(filepath.Join(o.Workspace, "parts")); err != nil {
		return Summary{}, problem.Failed("%w", err).Cure("make parts a folder that you can read, or remove it")
	}
	c.shown = map[*recipe.Part]bool{}
	c.summary = Summary{Failures: []Failure{}, Notes: []string{}}
	for _, f := range c.library.Faults {
		c.fail(f.File, f.Line, "%s", f.Reason)
	}
	found := findCandidates(goals, c.library)
	c.goals, c.funnel, c.pool = goals, found.funnel, newPool(found.recipes)
	c.summary.Rejected, c.summary.Distinct = c.funnel.CompileRejected, c.funnel.Distinct

	if err = c.compile(ctx, previous.Cases); err == nil {
		c.explainUnusedParts()
	}
	return c.summary, cmp.Or(c.save(err == nil), err)
}

func (c *compiler) save(finished bool) error {
	c.funnel.Cases = c.summary.Cases
	manifest := casefile.Benchmark{
		Taxonomy: c.goals.Taxonomy, Seed: c.seed, Size: c.size, Unfinished: !finished,
		Funnel: c.funnel, Cases: c.entries, Leaves: c.lineage(),
	}
	return manifest.Write(c.Workspace)
}

// forNewPart is how many cases a new part gets on top of a full benchmark.
const forNewPart = 12

func (c *compiler) compile(ctx context.Context, previous []casefile.Entry) error {
	if err := c.revisit(ctx, previous); err != nil {
		return err
	}
	if err := c.fill(ctx, nil); err != nil {
		return err
	}
	if len(c.entries) < c.size {
		c.note("%d cases were asked for, and the goals and parts allow only %d different ones", c.size, len(c.entries))
	}
	for _, part := range c.library.Own() {
		if c.Cases == 0 && c.pool.uses(part) == 0 {
			asked := c.size
			c.size = len(c.entries) + forNewPart
			err := c.fill(ctx, part)
			if c.size = max(asked, len(c.entries)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *compiler) fail(file string, line int, format string, args ...any) {
	c.summary.Failures = append(c.summary.Failures, Failure{file, line, fmt.Sprintf(format, args...)})
}

func (c *compiler) note(format string, args ...any) {
	c.summary.Notes = append(c.summary.Notes, fmt.Sprintf(format, args...))
}
