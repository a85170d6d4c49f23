// Package adapter turns the value of --agent into an agent.
package adapter

import (
	"maps"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/problem"
)

// Starter makes the agent of one episode.
type Starter func(*casefile.Case) episode.Agent

// Find returns the agent of that name.
func Find(name string) (Starter, error) {
	if style, ok := strings.CutPrefix(name, "scripted:"); ok {
		if habits, ok := styles[style]; ok {
			return habits.start, nil
		}
	}
	var names []string
	for _, style := range slices.Sorted(maps.Keys(styles)) {
		names = append(names, "scripted:"+style)
	}
	near := problem.DidYouMean(name, names)
	if _, bare := styles[name]; bare {
		near = "did you mean scripted:" + name + "? "
	}
	return nil, problem.Usage("there is no agent %q", name).
		Cure("%sthe agents are %s; any MCP client can be tested with `vera serve`", near, strings.Join(names, ", "))
}
