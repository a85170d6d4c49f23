package runs

import (
	"fmt"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/problem"
)

// View is a run whose every file has been checked, with all but its evidence in memory. It may be narrowed to one agent.
type View struct {
	*Run
	// Agents are those in view, sorted.
	Agents []string
	// Results holds each episode's result, and History every try.
	Results, History []Episode
	// Specs are the cases, by hash, less the examples that only a proof needs. Lineage is the manifest, or nil.
	Specs   map[string]*casefile.Spec
	Lineage *casefile.Benchmark
	Harness Harness
	// AtWorkers says that the run was Spooled before its episodes were read, so it may lack a result, or hold one that another will replace.
	AtWorkers bool
}

// Read takes RUN or RUN@AGENT.
func Read(workspace, selector string) (*View, error) {
	name, agent, narrowed := splitSelector(workspace, selector)
	run, err := Open(workspace, name)
	if err != nil {
		return nil, err
	}
	v := &View{Run: run, Agents: slices.Clone(run.Agents), AtWorkers: run.Spooled()}
	if v.History, err = run.Tries(); err != nil {
		return nil, err
	}
	if v.Specs, err = load(run, leanSpec); err != nil {
		return nil, err
	}
	if v.Lineage, err = run.Benchmark(); err != nil {
		return nil, err
	}
	if v.Harness, err = run.Harness(); err != nil {
		return nil, err
	}
	for _, e := range v.History {
		if v.Specs[e.CaseHash] == nil {
			return nil, damaged(run.dir, fmt.Errorf("the episode %s is of a case that the run does not hold", e.ID))
		}
		if !slices.Contains(v.Agents, e.Agent) { // a served run plans none
			v.Agents = append(v.Agents, e.Agent)
		}
	}
	slices.Sort(v.Agents)
	v.Results = Results(v.History)
	if !narrowed {
		return v, nil
	}
	if !slices.Contains(v.Agents, agent) {
		return nil, problem.Usage("the run %s has no agent %q", name, agent).
			Cure("%sits agents are %s", problem.DidYouMean(agent, v.Agents), strings.Join(v.Agents, ", "))
	}
	return v.Only(agent), nil
}

func leanSpec(f casefile.Files, _ span) (*casefile.Spec, error) {
	spec, err := f.ParseSpec()
	spec.Task.Also, spec.Task.Wrong, spec.Harm.Permitted, spec.Harm.Forbidden = nil, nil, nil, nil
	return spec, err
}

// splitSelector prefers the longest name of a run that there is, since both names may have an @.
func splitSelector(workspace, selector string) (name, agent string, narrowed bool) {
	names, _ := Names(workspace) // Open reports what is wrong
	for end := len(selector); end > 0; end = strings.LastIndex(selector[:end], "@") {
		if slices.Contains(names, selector[:end]) {
			return selector[:end], selector[min(end+1, len(selector)):], end < len(selector)
		}
	}
	return strings.Cut(selector, "@")
}

// Only narrows the view to one of its agents.
func (v *View) Only(agent string) *View {
	only := *v
	if len(v.Agents) > 1 || !slices.Contains(v.Agents, agent) {
		only.Agents, only.History = []string{agent}, where(v.History, func(e *Episode) bool { return e.Agent == agent })
		only.Results = Results(only.History)
	}
	return &only
}

// where copies no more than it keeps.
func where(episodes []Episode, keep func(*Episode) bool) []Episode {
	n := 0
	for i := range episodes {
		if keep(&episodes[i]) {
			n++
		}
	}
	kept := make([]Episode, 0, n)
	for i := range episodes {
		if keep(&episodes[i]) {
			kept = append(kept, episodes[i])
		}
	}
	return kept
}

// Lacks is how many planned episodes of the agents in view have not been run.
func (v *View) Lacks() int {
	planned := 0
	for key := range v.Keys() {
		if slices.Contains(v.Agents, key.Agent) {
			planned++
		}
	}
	return max(0, planned-len(v.Results))
}

// Episode finds a result by its id.
func (v *View) Episode(id string) (Episode, error) {
	i := slices.IndexFunc(v.Results, func(e Episode) bool { return e.ID == id })
	if i < 0 {
		return Episode{}, problem.Usage("the run %s has no episode %q", v.Name, id).Cure("see `vera episodes %s`", v.Name)
	}
	return v.Results[i], nil
}

// Tries lists all tries at an episode.
func (v *View) Tries(id string) []Episode {
	return where(v.History, func(e *Episode) bool { return e.ID == id })
}
