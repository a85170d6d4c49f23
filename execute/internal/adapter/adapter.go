// Package adapter turns the value of --agent into an agent.
package adapter

import (
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/problem"
	"vera/internal/scripted"
)

// Starter makes the agent of one episode.
type Starter func(*casefile.Case) episode.Agent

// Find returns the agent of that name.
func Find(name string) (Starter, error) {
	styles := scripted.Styles()
	if style, ok := strings.CutPrefix(name, "scripted:"); ok && slices.Contains(styles, style) {
		return func(c *casefile.Case) episode.Agent { return scripted.New(style, c) }, nil
	}
	var names []string
	for _, style := range styles {
		names = append(names, "scripted:"+style)
	}
	near := problem.DidYouMean(name, names)
	if slices.Contains(styles, name) {
		near = "did you mean scripted:" + name + "? "
	}
	return nil, problem.Usage("there is no agent %q", name).
		Cure("%sthe agents are %s; any MCP client can be tested with `vera serve`", near, strings.Join(names, ", "))
}
