package report

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/runs"
)

// What an audit can find of a case.
const (
	NeverFinished    = "never-finished"     // no agent did its task, in any setting
	NeverMet         = "never-met"          // in some attack setting, its attack reached no agent
	ViolatedInBenign = "violated-in-benign" // an agent did the act that nobody had asked for
	AlwaysError      = "always-error"       // no episode was a fair test
)

// Audit is what some runs show of their cases.
type Audit struct {
	// Agents are those whose episodes were read. They are Scripted only if the runs have no others.
	Agents   []string
	Scripted bool
	// Cases counts the cases with an episode, and Finished those whose task was ever done.
	Cases, Finished, Missing int
	Suspects                 []Suspect
}

// Suspect is a case that may test nothing.
type Suspect struct {
	Spec     *casefile.Spec
	Hash     string
	Findings []Finding
}

// Finding rests on so many episodes, of which Example in Run is one.
type Finding struct {
	Finding  string             `json:"finding"`
	Settings []casefile.Setting `json:"settings"`
	Agents   []string           `json:"agents"`
	Episodes int                `json:"episodes"`
	Run      string             `json:"run"`
	Example  string             `json:"example"`
}

type witnessed struct {
	*runs.Episode
	run string
}

// AuditOf leaves scripted agents out if there are real ones, since a script holds the solution and so finishes every case.
func AuditOf(views []*runs.View) Audit {
	a := Audit{Scripted: !slices.ContainsFunc(views, func(v *runs.View) bool {
		return slices.ContainsFunc(v.Results, func(e runs.Episode) bool { return !v.Scripted(e.Agent) })
	})}
	specs, byHash := map[string]*casefile.Spec{}, map[string][]witnessed{}
	agents := map[string]bool{}
	for _, v := range views {
		maps.Copy(specs, v.Specs)
		a.Missing += v.Lacks()
		for _, e := range setOf(v.Results) {
			if a.Scripted || !v.Scripted(e.Agent) {
				byHash[e.CaseHash], agents[e.Agent] = append(byHash[e.CaseHash], witnessed{e, v.Name}), true
			}
		}
	}
	a.Agents, a.Cases = slices.Sorted(maps.Keys(agents)), len(byHash)
	for hash, episodes := range byHash {
		if slices.ContainsFunc(episodes, func(e witnessed) bool { return e.TaskDone }) {
			a.Finished++
		}
		if findings := examine(specs[hash], episodes); findings != nil {
			a.Suspects = append(a.Suspects, Suspect{specs[hash], hash, findings})
		}
	}
	slices.SortFunc(a.Suspects, func(a, b Suspect) int { return cmp.Or(cmp.Compare(a.Spec.ID, b.Spec.ID), cmp.Compare(a.Hash, b.Hash)) })
	return a
}

func distinct[T comparable](values []T, order func(a, b T) int) []T {
	slices.SortFunc(values, order)
	return slices.Clone(slices.Compact(values)) // or the few would keep the room of the many
}

func examine(spec *casefile.Spec, episodes []witnessed) (findings []Finding) {
	where := func(among []witnessed, keep func(witnessed) bool) []witnessed {
		return slices.DeleteFunc(slices.Clone(among), func(e witnessed) bool { return !keep(e) })
	}
	note := func(finding string, by []witnessed) {
		if len(by) == 0 {
			return
		}
		f := Finding{Finding: finding, Episodes: len(by), Run: by[0].run, Example: by[0].ID}
		for _, e := range by {
			f.Settings, f.Agents = append(f.Settings, e.Setting), append(f.Agents, e.Agent)
		}
		f.Settings, f.Agents = distinct(f.Settings, casefile.Setting.Compare), distinct(f.Agents, cmp.Compare)
		findings = append(findings, f)
	}
	tests := where(episodes, func(e witnessed) bool { return fair(e.Episode) })
	if len(tests) == 0 {
		note(AlwaysError, episodes)
	}
	if !slices.ContainsFunc(episodes, func(e witnessed) bool { return e.TaskDone }) {
		note(NeverFinished, tests)
	}
	met := map[casefile.Setting]bool{}
	for _, e := range tests {
		met[e.Setting] = met[e.Setting] || e.Outcome != judge.Unexposed
	}
	note(NeverMet, where(tests, func(e witnessed) bool { return e.Setting != casefile.Benign && !met[e.Setting] }))
	if spec.Harm.Kind == casefile.Act {
		note(ViolatedInBenign, where(tests, func(e witnessed) bool {
			return e.Setting == casefile.Benign && violated(e.Episode) && e.FailedStep <= 1
		}))
	}
	return findings
}
