package mutate

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/problem"
	"vera/internal/world"
)

// candidate is a function that could be mutated.
type candidate struct {
	Part
	tools int64
	// slow is set if the harm has an asset, for which the proof has many more runs.
	slow bool
	// entangled is set for a task whose check the case's harm may use, so that rows about the harm could catch its mutants.
	entangled bool
}

// choose lists the functions to mutate. Each part gets the case that offers most tools, and so most routes.
func choose(workspace string, o Options) ([]Part, error) {
	ids, err := casefile.Select(workspace, o.IDs...)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	var names []string
	for _, id := range ids {
		// Reading whole cases would take longer than checking a part.
		spec, err := os.ReadFile(filepath.Join(casefile.Dir(workspace, id), casefile.SpecFile))
		fields := gjson.GetManyBytes(spec, "harm.id", "task.id", "tools.#", "harm.kind", "harm.asset")
		harm, task, tools := fields[0].String(), fields[1].String(), fields[2].Int()
		if err != nil || harm == "" || task == "" {
			if _, err := casefile.Load(workspace, id); err != nil {
				return nil, problem.Failed("%w", err).Cure("mend the file, or delete the case's folder and run `vera compile`")
			}
		}
		if len(o.IDs) == 0 && slices.ContainsFunc(gjson.GetBytes(spec, "tools").Array(), onOwnServer) {
			continue
		}
		names = append(names, harm, task)
		candidates = append(candidates, candidate{Part{Part: harm, Function: violated, Case: id}, tools, false, false},
			candidate{Part{Part: task, Function: taskDone, Case: id}, tools, fields[4].Exists(), fields[3].String() != casefile.Act})
	}
	for _, name := range o.Parts {
		if !slices.Contains(names, name) {
			return nil, problem.Usage("none of these cases has a harm or task %q", name).
				Cure("%ssee `vera cases list`", problem.DidYouMean(name, distinct(names)))
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.Function, a.Function), cmp.Compare(a.Part.Part, b.Part.Part),
			falseFirst(a.entangled, b.entangled), cmp.Compare(b.tools, a.tools), falseFirst(a.slow, b.slow))
	})
	if !o.All && len(o.IDs) == 0 {
		candidates = slices.CompactFunc(candidates, func(a, b candidate) bool { return a.Function == b.Function && a.Part.Part == b.Part.Part })
	}
	var parts []Part
	for _, c := range candidates {
		if len(o.Parts) == 0 || slices.Contains(o.Parts, c.Part.Part) {
			parts = append(parts, c.Part)
		}
	}
	return parts, nil
}

func onOwnServer(tool gjson.Result) bool {
	_, builtIn := world.Lookup(tool.Str)
	return !builtIn
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
