package main

import (
	"cmp"
	"errors"
	"math/rand/v2"

	"vera/internal/llm"
	"vera/internal/problem"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// scoringFlags are those of guard and jury, which both have models score many items.
type scoringFlags struct {
	out         string
	limit, jobs int
	dryRun      bool
	maxCost     *float64
}

// add leaves --out and --limit to the command, whose words for them differ.
func (f *scoringFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.jobs, "jobs", 0, "requests at once (default 8)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "estimate the tokens and the cost, and ask nothing")
	maxCostFlag(flags, &f.maxCost, "spend at most this `amount`, at the prices in vera.yaml")
}

func (f *scoringFlags) check(cmd *cobra.Command) error {
	return cmp.Or(positive(cmd, "limit", "jobs"), llm.CheckLimit(f.maxCost))
}

func (f *scoringFlags) atOnce() int { return cmp.Or(f.jobs, 8) }

// stoppedScoring is the error of a scoring that ended early. unsaved is that of writing what it had.
func stoppedScoring(stopped, unsaved error) error {
	if errors.Is(stopped, llm.ErrBudget) && unsaved == nil {
		return problem.Partial("%w", stopped).Cure("raise --max-cost, or score a sample with --limit")
	}
	return errors.Join(stopped, unsaved)
}

// sample draws limit items at random, or gives all for 0.
func sample[T any](items []T, limit int, seed int64) []T {
	if limit == 0 || limit >= len(items) {
		return items
	}
	rand.New(rand.NewPCG(uint64(seed), 0)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:limit]
}
