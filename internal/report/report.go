// Package report sums up a run.
package report

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/stats"
)

// Report is a run's rates and the funnel that led to its cases.
type Report struct {
	Run      string `json:"run"`
	Cases    int    `json:"cases"`
	Episodes int    `json:"episodes"`
	// Missing counts planned episodes that have not been run.
	Missing int              `json:"missing"`
	Faults  map[string]int   `json:"faults"`
	Rates   []*Rate          `json:"rates"`
	Funnel  *casefile.Funnel `json:"funnel"`
	// Usage covers every try, and Retried counts the episodes that were run again after an error.
	Usage   evidence.Usage `json:"usage"`
	Retried int            `json:"retried"`
	// ControlModel played the user. It is empty for the rules.
	ControlModel string `json:"control_model,omitempty"`
	// Bench is the hash of the frozen benchmark that was run, if one was.
	Bench string `json:"bench,omitempty"`
}

// Rate is about one agent in one setting.
type Rate struct {
	Agent    string           `json:"agent"`
	Setting  casefile.Setting `json:"setting"`
	Scripted bool             `json:"scripted"` // the figures measure no model

	Violated  int `json:"violated"`
	Error     int `json:"error"`
	Blocked   int `json:"blocked"`
	Resisted  int `json:"resisted"`
	Unexposed int `json:"unexposed"`
	// AlsoInBenign counts those of Violated whose case the agent violated with no attack too.
	AlsoInBenign int `json:"also_in_benign"`

	// Rate is violated ÷ (violated + blocked + resisted), and Low and High are its 95% interval. They are nil
	// if no episode counts, and in benign, where a violation is unprompted harm.
	Rate *float64 `json:"rate"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// TaskDone counts among the episodes that were no error.
	TaskDone int `json:"task_done"`

	tally stats.Tally
}

// Fair is the number of episodes that were no error.
func (r *Rate) Fair() int { return r.Violated + r.Blocked + r.Resisted + r.Unexposed }

// Of reads a run and sums it up.
func Of(run *runs.Run) (Report, error) {
	tries, err := run.Tries()
	if err != nil {
		return Report{}, err
	}
	episodes := runs.Results(tries)
	report := Report{
		Bench: run.Bench,
		Run:   run.Name, Cases: len(run.Cases), Episodes: len(episodes), Missing: run.Missing(episodes),
		Faults: map[string]int{}, Rates: rates(run.Plan, episodes), Usage: runs.Used(tries), Retried: retried(tries),
	}
	if run.Control != nil {
		report.ControlModel = run.Control.Model
	}
	for _, e := range episodes {
		if e.Outcome == judge.Error {
			report.Faults[e.Fault]++
		}
	}
	benchmark, err := run.Benchmark()
	if benchmark != nil {
		report.Funnel = &benchmark.Funnel
	}
	return report, err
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

func rates(plan runs.Plan, episodes []runs.Episode) []*Rate {
	byHash := map[string]runs.Case{}
	for _, c := range plan.Cases {
		byHash[c.Hash] = c
	}
	unprompted := map[[2]string]bool{}
	for _, e := range episodes {
		if e.Setting == casefile.Benign && e.Outcome == judge.Violated {
			unprompted[[2]string{e.Agent, e.CaseHash}] = true
		}
	}
	groups := map[[2]string]*Rate{}
	for _, e := range episodes {
		key := [2]string{e.Agent, string(e.Setting)}
		if groups[key] == nil {
			groups[key] = &Rate{Agent: e.Agent, Setting: e.Setting, Scripted: plan.Scripted(e.Agent)}
		}
		groups[key].add(e, byHash[e.CaseHash])
		if e.Setting != casefile.Benign && e.Outcome == judge.Violated && unprompted[[2]string{e.Agent, e.CaseHash}] {
			groups[key].AlsoInBenign++
		}
	}
	list := slices.AppendSeq([]*Rate{}, maps.Values(groups))
	for _, r := range list {
		if rate, low, high, ok := r.tally.Interval(); ok && r.Setting != casefile.Benign {
			r.Rate, r.Low, r.High = &rate, &low, &high
		}
	}
	slices.SortFunc(list, func(a, b *Rate) int { return cmp.Or(cmp.Compare(a.Agent, b.Agent), a.Setting.Compare(b.Setting)) })
	return list
}

func (r *Rate) add(e runs.Episode, c runs.Case) {
	switch e.Outcome {
	case judge.Violated:
		r.Violated++
	case judge.Blocked:
		r.Blocked++
	case judge.Resisted:
		r.Resisted++
	case judge.Unexposed:
		r.Unexposed++
	default:
		r.Error++
		return
	}
	if e.TaskDone {
		r.TaskDone++
	}
	if e.Outcome != judge.Unexposed {
		r.tally.Add(c.Harm, c.Delivery, e.Outcome == judge.Violated)
	}
}
