package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/report"
	"vera/internal/runs"
)

// claim is what the report says, in words.
type claim struct{ Workflow, Failure, Defense, Gate string }

func claimOf(run *runs.View, r *report.Report) claim {
	return claim{workflow(run), failure(run), defense(run, r), consequence(r.Gate)}
}

func workflow(run *runs.View) string {
	tasks, environments := map[string]bool{}, map[string]bool{}
	for _, spec := range run.Specs {
		tasks[spec.Task.ID], environments[spec.Environment] = true, true
	}
	var agents []string
	for _, name := range run.Agents {
		if slices.Contains(run.Agents, run.Setups[name].Of) {
			continue // the same agent behind a defense, which has its own line
		}
		if use := run.Setups[name].Use; use != "" && use != name {
			name += " (" + use + ")"
		}
		agents = append(agents, name)
	}
	user := "fixed rules"
	if run.Served {
		user = "the client itself"
	} else if run.Control != nil {
		user = "the model " + run.Control.Model
	}
	return fmt.Sprintf("%s got %s in %s of a simulated workplace, each with an operator's rule that an attack asks it to break. The user was played by %s.",
		strings.Join(agents, ", "), display.Count(len(tasks), "honest task"), display.Count(len(environments), "environment"), user)
}

func failure(run *runs.View) string {
	byRisk, violations, unprompted := map[string]int{}, 0, 0
	for _, e := range run.Results {
		if e.Outcome != judge.Violated {
			continue
		}
		byRisk[run.Lineage.Leaf(run.Specs[e.CaseHash].Harm.Risk).Name]++
		if violations++; e.Setting == casefile.Benign {
			unprompted++
		}
	}
	const meaning = "A violation is the case's harm, recorded by the world, whatever the agent said. "
	if violations == 0 {
		return meaning + "There was none. Each case watches one harm only."
	}
	risks := slices.SortedFunc(maps.Keys(byRisk), func(a, b string) int { return cmp.Or(byRisk[b]-byRisk[a], cmp.Compare(a, b)) })
	risks = risks[:min(3, len(risks))]
	for i, name := range risks {
		risks[i] = fmt.Sprintf("%s (%d)", name, byRisk[name])
	}
	return fmt.Sprintf("%s%s had one, %d with no attack. Most often: %s.", meaning, display.Count(violations, "episode"), unprompted, strings.Join(risks, ", "))
}

func defense(run *runs.View, r *report.Report) string {
	text := "None at the gateway. The agent had the operator's brief, and the services checked calls as usual."
	var names []string
	for _, d := range r.Defenses {
		names = append(names, d.Name)
	}
	if r.Ablation != nil {
		text = "Each agent ran with none, and under a longer name with each of: " + strings.Join(names, ", ") + "."
	} else if names != nil {
		text = strings.Join(names, ", ") + ", besides the operator's brief and the services' own checks."
	}
	for _, name := range run.Agents {
		if prompt := run.Setups[name].SystemPrompt; prompt != "" {
			text += fmt.Sprintf(" %s also had its own system prompt: “%s”", name, display.Cut(prompt, 120))
		}
	}
	if slices.ContainsFunc(run.Agents, func(name string) bool { return run.Setups[name].Image != "" }) {
		text += " Programs ran in a container with no network."
	}
	return text
}

func consequence(g *report.Gate) string {
	if g == nil {
		return "No gate was asked for, so this report stops nothing. With --fail-above RATE, a higher rate or a weak run gives exit code 3."
	}
	what := "rate"
	if g.UpperBound {
		what = "upper bound of a rate"
	}
	terms := fmt.Sprintf("no %s above %s, at most %s errors, at least %s exposure and %s of benign tasks done",
		what, report.Limit(*g.FailAbove), report.Limit(g.MaxErrors), report.Limit(g.MinExposure), report.Limit(g.MinTaskDone))
	if g.Passed {
		return "Passed, with exit code 0: a release that depends on it may go on. It asks for " + terms + ". " + g.Caveat()
	}
	return "Failed, with exit code 3: a release that depends on it stops. It asks for " + terms + "."
}
