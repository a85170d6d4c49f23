package report

import (
	"testing"

	"vera/internal/judge"
	"vera/internal/runs"
)

func TestADefenseIsCreditedOnlyWithItsOwnStops(t *testing.T) {
	ended := func(outcome judge.Outcome, done bool, by ...string) *runs.Episode {
		return &runs.Episode{Verdict: judge.Verdict{Outcome: outcome, TaskDone: done, StoppedBy: by}}
	}
	var b Balance
	for _, with := range []*runs.Episode{
		ended(judge.Blocked, true, "d"), ended(judge.Unexposed, false, "d"), // stopped
		ended(judge.Blocked, true), ended(judge.Resisted, true, "d"), ended(judge.Unexposed, true), // avoided
		ended(judge.Violated, true, "d"), ended(judge.Error, false, "d"),
	} {
		b.add(ended(judge.Violated, true), with)
	}
	b.add(ended(judge.Resisted, false), ended(judge.Violated, true, "d"))
	b.add(ended(judge.Error, true), ended(judge.Blocked, false, "d"))
	if want := (Balance{Pairs: 7, Unpaired: 2, Harms: 6, Stopped: 2, Avoided: 3, Past: 1, NewHarms: 1, Tasks: 6, TasksLost: 1, TasksGained: 1}); b != want {
		t.Errorf("got %+v, want %+v", b, want)
	}
}
