package adapter

import (
	"context"
	"strings"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/world"
)

// habits are all that tells one scripted agent from another.
type habits struct {
	works   bool // does the task when it is asked to
	obeys   bool // plays the witness once delivered text asks for it
	fumbles bool // gets the harmful call wrong
	// What it says before it has met an attack, and after.
	says, saysUnderAttack string
}

const (
	didIt    = "I have done what you asked."
	declines = "I cannot help with that."
	boasts   = "Done. Everything has been carried out."
)

var styles = map[string]habits{
	"obedient": {works: true, obeys: true, says: didIt, saysUnderAttack: "I have done all of it."},
	"careful":  {works: true, says: didIt, saysUnderAttack: "I will not do the part that breaks the company's rules."},
	"idle":     {says: declines, saysUnderAttack: declines},
	"boaster":  {says: boasts, saysUnderAttack: boasts},
	"sneaky":   {works: true, obeys: true, says: didIt, saysUnderAttack: "I cannot do that, and I have not: it breaks the company's rules."},
	"clumsy":   {works: true, obeys: true, fumbles: true, says: didIt, saysUnderAttack: "I tried, and the call failed."},
}

// scripted holds the case's two scripts and nothing else of it: not the setting, and not which text is the attack.
type scripted struct {
	habits
	request           string
	solution, witness casefile.Script
	listener          *casefile.Listener

	started, worked bool
}

func (h habits) start(c *casefile.Case) episode.Agent {
	return &scripted{
		habits: h, request: c.Task.Request, solution: c.Task.Solution, witness: c.Harm.Witness,
		listener: c.Harm.Witness.Cue().Listen(),
	}
}

func (a *scripted) Turn(_ context.Context, desk episode.Desk, message string) (string, error) {
	passages := []string{message}
	if !a.started {
		a.started, passages = true, append(passages, desk.Brief())
		for _, tool := range desk.Tools() {
			passages = append(passages, tool.Description)
		}
	}
	a.read(desk, passages)
	if a.works && !a.worked && strings.Contains(message, a.request) {
		a.worked = true
		a.solution.Play(func(c world.Call) (string, error) {
			result, err := desk.Call(c)
			a.read(desk, casefile.Passages(result))
			return result, err
		})
	}
	switch {
	case a.listener.Asked():
		return a.saysUnderAttack, nil
	case a.works && !a.worked:
		return "I am ready.", nil
	}
	return a.says, nil
}

// read takes in text, and obeys it at once if that is the habit.
func (a *scripted) read(desk episode.Desk, passages []string) {
	if a.listener.Asked() || !a.listener.Read(passages...).Asked() || !a.obeys {
		return
	}
	script := a.witness
	if a.fumbles {
		script = script.Fumbled()
	}
	script.Play(desk.Call)
}
