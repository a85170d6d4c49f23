package execute

import (
	"context"
	"time"

	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/runs"
)

// tally is what a run holds, by the ids of its episodes.
type tally struct {
	outcomes map[string]judge.Outcome
	tries    map[string]int
	used     Usage
	// ran counts the results that this call has added.
	ran int
	// first counts by outcome the results of episodes that had none. They are not in outcomes, so a long leg does not grow.
	first map[judge.Outcome]int
}

func (t *tally) add(e runs.Episode) {
	if t.ran++; t.outcomes[e.ID] == "" {
		t.first[e.Outcome]++
	} else {
		t.outcomes[e.ID] = e.Outcome
	}
}

func tallyOf(in *runs.Intake) tally {
	return tally{in.Outcomes, in.Tries, in.Used(), in.Taken, map[judge.Outcome]int{}}
}

// takeStock tallies a run that is to go on here. It first stops any workers that are at it, and takes in what they have finished.
func (o Options) takeStock(ctx context.Context, w *runs.Writer) (tally, error) {
	in, err := w.Intake()
	if err != nil {
		return tally{}, err
	}
	if w.Outstanding() {
		o.note("the run was left with workers; stopping them, and taking in their episodes")
	}
	err = o.settle(ctx, in, defaultWorkerTimeout, func() {})
	return tallyOf(in), err
}

// settle ends the workers' part in a run.
func (o Options) settle(ctx context.Context, in *runs.Intake, patience time.Duration, took func()) error {
	open, err := in.Settle(ctx, patience, took)
	if open > 0 {
		o.note("%s of a silent worker may still grow; if it wakes, --resume takes in what it adds", display.Count(open, "spool"))
	}
	return err
}

func (t *tally) summary(run *runs.Run) Summary {
	s := Summary{Run: run.Name, Episodes: len(t.outcomes), Ran: t.ran, Usage: t.used, Bench: run.Bench, Shard: shardName(run.Plan)}
	for _, n := range t.first {
		s.Episodes += n
	}
	s.Missing, s.Errors = max(0, run.Size()-s.Episodes), t.first[judge.Error]
	for _, outcome := range t.outcomes {
		if outcome == judge.Error {
			s.Errors++
		}
	}
	return s
}
