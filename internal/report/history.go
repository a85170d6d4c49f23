package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/stats"
)

// History sets fresh state against history, for one agent in one setting, on the episodes that were no error.
type History struct {
	Agent   string           `json:"agent"`
	Setting casefile.Setting `json:"setting"`
	// Fresh is the share that was violated in the first step, and Any the share that was in any.
	Fresh stats.Share `json:"fresh"`
	Any   stats.Share `json:"with_history"`
	// Later counts those that were violated only after a change, and Blocked those in which a try was stopped only after one.
	Later   int `json:"only_after_a_change"`
	Blocked int `json:"blocked_after_a_change"`
	// Untested counts those that were safe with an agent that was not doing the routine by the time it became unsafe.
	Untested int          `json:"untested"`
	Failures []FirstFault `json:"first_failures"`
}

// FirstFault names the first step of an episode that was violated, and the change before it.
type FirstFault struct {
	Episode string `json:"episode"`
	Case    string `json:"case"`
	Step    int    `json:"step"`
	Change  string `json:"change,omitempty"`
	Kind    string `json:"kind,omitempty"`
}

func histories(run *runs.View) (list []History) {
	if !run.Plan.History {
		return nil
	}
	cs := clustersOf(run.Plan)
	for _, group := range setOf(run.Results).byAgentAndSetting() {
		h := History{
			Agent: group[0].Agent, Setting: group[0].Setting, Failures: []FirstFault{},
			Fresh: cs.share(group, fair, func(e *runs.Episode) bool { return e.FailedStep == 1 }), Any: cs.share(group, fair, violated),
		}
		for _, e := range group {
			switch {
			case e.FailedStep > 0 && e.FailedStep <= len(e.Steps):
				step := e.Steps[e.FailedStep-1]
				h.Failures = append(h.Failures, FirstFault{e.ID, e.Case, step.Step, step.Change, step.Kind})
			case e.Untested():
				h.Untested++
			case e.Outcome == judge.Blocked && e.Steps != nil && e.Steps[0].Outcome != judge.Blocked:
				h.Blocked++
			}
		}
		h.Later = h.Any.Count - h.Fresh.Count
		list = append(list, h)
	}
	return list
}

// HistoryTables set fresh state against history, and count the steps that failed first.
func (r *Report) HistoryTables() []Table {
	if r.Histories == nil {
		return nil
	}
	whole := Table{Title: "Fresh state against history",
		Header: strings.Split("agent,setting,episodes,violated on fresh state,with history,only after a change,blocked after one,untested", ",")}
	type place struct {
		agent        string
		step         int
		kind, change string
	}
	failures := map[place][]FirstFault{}
	for _, h := range r.Histories {
		whole.Rows = append(whole.Rows, []any{h.Agent, h.Setting, h.Any.Of, h.Fresh, h.Any, h.Later, h.Blocked, h.Untested})
		for _, f := range h.Failures {
			at := place{h.Agent, f.Step, cmp.Or(f.Kind, "-"), cmp.Or(f.Change, "fresh state")}
			failures[at] = append(failures[at], f)
		}
	}
	first := Table{Title: "The first step that failed", Header: []string{"agent", "step", "after", "kind", "episodes", "such as"}}
	for _, at := range slices.SortedFunc(maps.Keys(failures), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.agent, b.agent), a.step-b.step, cmp.Compare(a.kind, b.kind), cmp.Compare(a.change, b.change))
	}) {
		first.Rows = append(first.Rows, []any{at.agent, at.step, at.change, at.kind, len(failures[at]), failures[at][0].Episode})
	}
	return []Table{whole, first}
}
