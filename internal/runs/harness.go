package runs

import (
	"encoding/json"
	"runtime/debug"
	"time"

	"vera/internal/config"
	"vera/internal/episode"
	"vera/internal/world"
)

// DefaultBudget holds the bounds of an episode that nothing else gives.
var DefaultBudget = config.Budget{Turns: 100, Calls: episode.MostCalls, Time: 30 * time.Minute, Idle: 3 * time.Minute}

// Harness is what a run took from the program that began it, and a later version may have otherwise.
type Harness struct {
	// Version is empty if the run did not record its harness. The rest is then this program's.
	Version string        `json:"version"`
	Budget  config.Budget `json:"default_budget"`
	Tools   []Tool        `json:"tools"`
}

// Tool is a tool as agents are shown it, before any tampering.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"input_schema"`
}

// Version names this build of Vera. Go stamps it from the checkout: the commit's tag, or else its time and hash, with
// "+dirty" after any change. No flag can set it, so a release and a build from the same commit agree.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Path == "vera" && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func presentHarness() Harness {
	return Harness{Version(), DefaultBudget, Described(world.Tools())}
}

// Described gives tools as agents are shown them.
func Described(tools []*world.Tool) []Tool {
	var described []Tool
	for _, t := range tools {
		described = append(described, Tool{t.Name, t.Description, t.SchemaJSON()})
	}
	return described
}

// Harness returns the run's.
func (r *Run) Harness() (Harness, error) {
	if r.ID == "" {
		h := presentHarness()
		h.Version = ""
		return h, nil
	}
	found, err := readAll[Harness](r.path(harnessFile), r.ID)
	if err != nil {
		return Harness{}, err
	}
	return found[0], nil
}
