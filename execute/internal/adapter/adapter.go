// Package adapter turns the value of --agent into an agent.
package adapter

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"vera/execute/internal/loop"
	"vera/execute/internal/program"
	"vera/execute/internal/proxy"
	"vera/execute/internal/sandbox"
	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/episode"
	"vera/internal/llm"
	"vera/internal/llm/wire"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/scripted"
)

// Agent is one that can be run. With neither a Style nor a Program it is Vera's own loop.
type Agent struct {
	Name    string
	Setup   runs.Setup
	Style   string // of a scripted agent
	Program program.Program
	Service llm.Service
	// Line is set by the caller for all but a scripted agent, and engine by UseEngine for a program.
	Line   *llm.Line
	engine *sandbox.Engine

	failedStarts atomic.Int32
}

// Find returns the agent of that name. baseURL is the command line's.
func Find(name string, file config.File, baseURL string) (*Agent, error) {
	named, isNamed := file.Agents[name]
	if !isNamed {
		named.Use = name
	}
	a := &Agent{Name: name, Setup: runs.Setup{Use: named.Use, Manner: named.Manner, Budget: named.Budget.Over(file.Agent.Budget)}}
	kind, rest, _ := strings.Cut(named.Use, ":")
	apis := []wire.API{wire.Chat, wire.Responses}
	var known bool
	switch a.Program, known = program.Find(kind); {
	case kind == "scripted" && slices.Contains(scripted.Styles(), rest):
		return &Agent{Name: name, Style: rest, Setup: runs.Setup{Use: named.Use}}, nil
	case kind == "command" && rest != "":
		if isNamed && !filepath.IsAbs(rest) {
			rest = filepath.Join(file.Dir, rest)
		}
		var err error
		if a.Program, a.Setup.File, err = program.Load(rest); err != nil {
			return nil, err
		}
		a.Setup.Model = named.Model
	case (known || kind == "openai") && strings.TrimSpace(rest) != "":
		if a.Setup.Model = rest; llm.NeedsResponses(rest, named.ReasoningEffort) {
			slices.Reverse(apis)
		}
	default:
		return nil, unknown(name, named.Use, file)
	}
	if a.Program != nil {
		apis = nil
		for _, api := range a.Program.APIs() {
			apis = append(apis, wire.API(api))
		}
	}
	a.Setup.API = cmp.Or(named.API, apis[0])
	file.Agent.BaseURL = cmp.Or(baseURL, file.Agent.BaseURL)
	a.Service = named.Over(file.Agent.Service).Open(a.Setup.API == wire.Messages)
	a.Setup.MaxTokens = a.Service.MaxTokens
	return a, a.check(named, apis)
}

// check refuses a setting that would have no effect, since a comparison would then be of two copies of one agent.
func (a *Agent) check(named config.Named, apis []wire.API) error {
	switch {
	case !slices.Contains(apis, a.Setup.API):
		return problem.Usage("the agent %s cannot speak the API %s", a.Name, a.Setup.API).Cure("in vera.yaml give it one of %v", apis)
	case named.Model != "" && a.Setup.File == "":
		return problem.Usage("the agent %s has its model in `use`", a.Name).Cure("in vera.yaml take `model` out; it is for a command")
	case a.Program == nil && (named.Shell != nil || named.MemoryMB != 0):
		return problem.Usage("the agent %s runs in no container", a.Name).Cure("in vera.yaml take `shell` and `memory_mb` out")
	case a.Setup.File != "" && named.Shell != nil:
		return problem.Usage("the agent %s is a command, which picks its own tools", a.Name).Cure("in vera.yaml take `shell` out")
	case named.Seed != nil && a.Setup.API != wire.Chat:
		return problem.Usage("the agent %s speaks the API %s, which takes no seed", a.Name, a.Setup.API).Cure("in vera.yaml take `seed` out")
	}
	return nil
}

func unknown(name, use string, file config.File) error {
	names := slices.Sorted(maps.Keys(file.Agents))
	for _, style := range scripted.Styles() {
		names = append(names, "scripted:"+style)
	}
	kinds := append(program.Names(), "openai")
	kind, rest, _ := strings.Cut(use, ":")
	near := problem.DidYouMean(use, names)
	switch guess := problem.DidYouMean(kind, append(kinds, "command")); {
	case slices.Contains(scripted.Styles(), use):
		near = "did you mean scripted:" + use + "? "
	case near == "" && guess != "" && kind != "scripted":
		blank := "MODEL"
		if kind == "command" {
			blank = "FILE"
		}
		near = strings.TrimSuffix(guess, "? ") + ":" + cmp.Or(strings.TrimSpace(rest), blank) + "? "
	}
	err := problem.Usage("there is no agent %q", use)
	if name != use {
		err = problem.Usage("there is no agent %q for %s to use", use, name)
	}
	return err.Cure("%sthe agents are %s:MODEL, command:FILE, %s, and those that vera.yaml names", near, strings.Join(kinds, ":MODEL, "), strings.Join(names, ", "))
}

// Budget is the bounds of each episode.
func (a *Agent) Budget() config.Budget { return a.Setup.Budget.Over(runs.DefaultBudget) }

// Player is an agent in one episode. Close ends its part in it, and may add to the evidence.
type Player interface {
	episode.Agent
	Close()
}

type inProcess struct{ episode.Agent }

func (inProcess) Close() {}

// Start makes the agent of one episode. An error is the sandbox's.
func (a *Agent) Start(ctx context.Context, c *casefile.Case, repeat int, e proxy.Episode) (Player, error) {
	if a.Style != "" {
		return inProcess{scripted.New(a.Style, c)}, nil
	}
	e.Session.MostCalls = a.Budget().Calls
	recorder := e.ForAgent(a.Line, a.Budget())
	sampling := func(api wire.API) proxy.Fields { return proxy.Sampling(api, a.Setup.Manner, repeat) }
	system := strings.TrimSpace(e.Session.Brief() + "\n\n" + a.Setup.SystemPrompt)
	if a.Program == nil {
		return inProcess{loop.New(recorder, a.Setup.API, a.Setup.Model, system, sampling(a.Setup.API))}, nil
	}
	return a.contain(ctx, system, proxy.Handler{Recorder: recorder, Model: a.Setup.Model, Fields: sampling})
}
