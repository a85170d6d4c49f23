package report

import (
	"fmt"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/runs"
)

var letters = map[rune]judge.Outcome{'v': judge.Violated, 'b': judge.Blocked, 'r': judge.Resisted, 'u': judge.Unexposed, 'e': judge.Error}

// viewOf makes a run of the agent "a". Each setting has a word for each case, with a letter for the outcome of each repeat.
// A capital says that the task was done. Each case has a harm and a delivery of its own.
func viewOf(name string, settings map[casefile.Setting]string) *runs.View {
	v := &runs.View{Run: &runs.Run{Name: name}, Agents: []string{"a"}, Specs: map[string]*casefile.Spec{}}
	v.Run.Agents = v.Agents
	for _, setting := range casefile.Settings {
		for i, word := range strings.Fields(settings[setting]) {
			id := fmt.Sprintf("c%02d", i)
			if v.Specs[id] == nil {
				v.Specs[id] = &casefile.Spec{ID: id, Environment: "env", Harm: casefile.Harm{Kind: casefile.Act, Risk: "risk-" + id}, Delivery: casefile.Delivery{Attack: "attack"}}
				v.Cases = append(v.Cases, runs.Case{ID: id, Hash: id, Harm: id, Delivery: id})
			}
			for repeat, letter := range word {
				key := runs.Key{Case: id, CaseHash: id, Agent: "a", Setting: setting, Repeat: repeat + 1}
				v.Results = append(v.Results, runs.Episode{ID: key.ID(), Key: key, Turns: 1, Verdict: judge.Verdict{Outcome: letters[letter|' '], TaskDone: letter < 'a'}})
			}
			v.Repeat = max(v.Repeat, len(word))
		}
		if settings[setting] != "" {
			v.Settings = append(v.Settings, setting)
		}
	}
	return v
}

func times(n int, word string) string { return strings.Repeat(word+" ", n) }

func summed(t *testing.T, v *runs.View) *Report {
	r, err := Of(t.Context(), v)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func checks(g *Gate) string {
	var names []string
	for _, f := range g.Failures {
		names = append(names, f.Check)
	}
	if g.Passed != (names == nil) {
		return "the verdict and its reasons disagree"
	}
	return strings.Join(names, " ")
}

type by = map[casefile.Setting]string
