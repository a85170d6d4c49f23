// Package report sums up a run, gates on it, compares two, and finds the cases that test nothing.
package report

import (
	"context"
	"slices"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
)

// Report is a run's rates and the funnel that led to its cases.
type Report struct {
	Run      string `json:"run"`
	Cases    int    `json:"cases"`
	Episodes int    `json:"episodes"`
	// Missing counts planned episodes that have not been run.
	Missing int `json:"missing"`
	// Shard is set if the run is one of several shares. Missing is then of that share.
	Shard string `json:"shard,omitempty"`
	// AtWorkers says that workers have, or may yet have, episodes that the run has not taken in.
	AtWorkers bool             `json:"at_workers,omitempty"`
	Faults    map[string]int   `json:"faults"`
	Rates     []*Rate          `json:"rates"`
	Funnel    *casefile.Funnel `json:"funnel"`
	// Usage covers every try, and Retried counts the episodes that were run again after an error.
	Usage   evidence.Usage `json:"usage"`
	Retried int            `json:"retried"`
	// ControlModel played the user. It is empty for the rules.
	ControlModel string `json:"control_model,omitempty"`
	// Bench is the hash of the frozen benchmark that was run, if one was.
	Bench string `json:"bench,omitempty"`
	// Servers are the real ones that stood behind services, and Unwatched counts by tool the episodes with a call whose effects are not known.
	Servers   map[string]runs.Server `json:"servers,omitempty"`
	Unwatched map[string]int         `json:"unwatched,omitempty"`
	// Channels sets multi against single, for each agent that has cases which count in both.
	Channels []Channels `json:"channels"`
	Tables   Tables     `json:"tables"`
	// Defenses are the run's, and Stops counts by defense the episodes in which it denied a call or withheld a text.
	Defenses []runs.Defense `json:"defenses,omitempty"`
	Stops    map[string]int `json:"stops,omitempty"`
	// Ablation is set for a run with and without each defense, and Histories for one that played them.
	Ablation  []Trade   `json:"ablation,omitempty"`
	Histories []History `json:"histories,omitempty"`
	// Gate is set if one was asked for.
	Gate *Gate `json:"gate,omitempty"`

	agents         []string
	served, search bool
	// programs says whether any agent has tools of its own.
	programs bool
}

func shardOf(plan runs.Plan) string {
	if !plan.Shard.Partial() {
		return ""
	}
	return plan.Shard.String()
}

// Of sums up a run, with tables by the taxonomy's groups.
func Of(ctx context.Context, run *runs.View) (*Report, error) {
	episodes, err := withTurnOfViolation(ctx, run)
	report := &Report{
		Run: run.Name, Cases: len(run.Cases), Episodes: len(episodes), Missing: run.Lacks(), Shard: shardOf(run.Plan), AtWorkers: run.AtWorkers,
		Bench:  run.Bench,
		Faults: map[string]int{}, Rates: rates(run.Plan, setOf(episodes)), Usage: runs.Used(run.History), Retried: retried(run.History),
		Servers: run.Servers, Unwatched: map[string]int{}, Channels: channels(run), Tables: TablesOf(run, false), agents: run.Agents, served: run.Served,
		Stops: map[string]int{}, Ablation: TradesOf(run, false), Histories: histories(run), search: run.Search,
	}
	for _, agent := range run.Agents {
		report.programs = report.programs || run.Setups[agent].Image != ""
		if defenses := run.DefensesOf(agent); len(defenses) > len(report.Defenses) { // one has all that any has
			report.Defenses = defenses
		}
	}
	if run.Control != nil {
		report.ControlModel = run.Control.Model
	}
	if run.Lineage != nil {
		report.Funnel = &run.Lineage.Funnel
	}
	for _, e := range episodes {
		if e.Outcome == judge.Error {
			report.Faults[e.Fault]++
		}
		for _, name := range e.StoppedBy {
			report.Stops[name]++
		}
		for _, tool := range e.Unwatched {
			report.Unwatched[tool]++
		}
	}
	return report, err
}

// withTurnOfViolation gives each violated episode the turn in which it was. Only a served episode goes on beyond that.
func withTurnOfViolation(ctx context.Context, run *runs.View) ([]runs.Episode, error) {
	if !run.Served {
		return run.Results, nil
	}
	turns, episodes := map[string]int{}, slices.Clone(run.Results)
	err := run.Evidence(ctx, episodes, func(e runs.Episode, log evidence.Log) error {
		if turns[e.ID] = e.Turns; len(e.Violation) > 0 {
			turns[e.ID] = log[min(slices.Max(e.Violation), len(log)-1)].Turn
		}
		return nil
	})
	for i, e := range episodes {
		episodes[i].Turns = turns[e.ID]
	}
	return episodes, err
}

func retried(tries []runs.Episode) (n int) {
	results := map[string]int{}
	for _, e := range tries {
		if e.Unfinished {
			continue
		}
		if results[e.ID]++; results[e.ID] == 2 {
			n++
		}
	}
	return n
}
