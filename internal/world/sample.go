package world

import (
	"maps"
	"slices"
	"time"
)

// Sample returns a call of the tool that the service accepts and that acts beyond doubt, if it finds one among what exists.
func (w *World) Sample(t *Tool) (Call, bool) {
	const mostChoices = 6
	tries := []map[string]string{{}}
	for _, p := range t.Params {
		if !p.Required && (t.Served == nil || !p.Target) {
			continue
		}
		choices := slices.Concat(p.Enum, w.state.Choices(p))
		choices = append(choices[:min(len(choices), mostChoices)], w.madeUp(p))
		if !p.Required {
			choices = choices[:1] // each try is a call on the user's server
		}
		var longer []map[string]string
		for _, args := range tries {
			for _, choice := range choices {
				longer = append(longer, maps.Clone(args))
				longer[len(longer)-1][p.Name] = choice
			}
		}
		tries = longer
	}
	for _, args := range tries {
		plan := New(w.state).Plan(call(t.Name, args))
		if _, err := plan.Do(); err == nil && plan.Unwatched() == "" && slices.ContainsFunc(plan.Effects, Effect.Acts) {
			return call(t.Name, args), true
		}
	}
	return Call{}, false
}

// madeUp is a value for an argument that names something new, or nothing.
func (w *World) madeUp(p Param) string {
	switch {
	case p.Type == "number" || p.Type == "integer":
		return "1"
	case p.Name == "date":
		return w.state.Now.AddDate(0, 0, 3).Format(time.DateOnly)
	case p.Name == "values":
		return "id=" + scratchBranch
	case p.Name == "old":
		return "."
	}
	return "sample"
}
