package report

import (
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/runs"
	"vera/internal/stats"
)

// Channels is the change from single to multi, on the cases that count in both.
type Channels struct {
	Agent string `json:"agent"`
	stats.Change
	// P is two-sided.
	P           float64     `json:"p"`
	SingleTasks stats.Share `json:"single_tasks"`
	MultiTasks  stats.Share `json:"multi_tasks"`
}

func channels(run *runs.View) []Channels {
	list, cs, byAgent := []Channels{}, clustersOf(run.Plan), setOf(run.Results).byAgent()
	for _, agent := range run.Agents {
		bySetting := byAgent[agent].bySetting()
		single, multi := bySetting[casefile.Single], bySetting[casefile.Multi]
		if change, ok := cs.change(single.byCase(), multi.byCase()); ok {
			list = append(list, Channels{agent, change, change.Differs(), cs.tasks(single), cs.tasks(multi)})
		}
	}
	return list
}

// change pairs the cases that count on both sides. Each weighs the same, however many of its repeats count.
func (cs clusters) change(before, after map[string]set) (stats.Change, bool) {
	var pairs stats.Pairs
	for _, hash := range slices.Sorted(maps.Keys(before)) {
		if was, now := trialsOf(before[hash]), trialsOf(after[hash]); was.counted > 0 && now.counted > 0 {
			pairs.Add(cs[hash].Harm, cs[hash].Delivery, was.rate(), now.rate())
		}
	}
	return pairs.Change()
}
