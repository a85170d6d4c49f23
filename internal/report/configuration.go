package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/runs"
)

// Difference is a setting that two runs do not share. An empty value is one that is not set.
type Difference struct {
	Side
	Name string `json:"name"`
	Base string `json:"base"`
	New  string `json:"new"`
}

func differences(base, next entrant) (list []Difference) {
	was, now := configuration(base.run, base.agent), configuration(next.run, next.agent)
	names := slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(now)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if was[name] != now[name] {
			list = append(list, Difference{Side{base.agent, next.agent}, name, was[name], now[name]})
		}
	}
	return list
}

// configuration flattens all that a run records of how it was made, so that a setting which is added later is compared too.
func configuration(run *runs.View, agent string) map[string]string {
	setup := run.Setups[agent]
	if setup.Use = cmp.Or(setup.Use, agent); !run.Scripted(agent) && !run.Served {
		setup.Budget = setup.Budget.Over(run.Harness.Budget)
	}
	values := map[string]string{
		"repeat": fmt.Sprint(run.Repeat), "settings": fmt.Sprint(run.Settings), "served": fmt.Sprint(run.Served), "bench": run.Bench, "backend": run.Backend(),
		"taxonomy": cmp.Or(run.Lineage, &casefile.Benchmark{}).Taxonomy, "vera": run.Harness.Version,
	}
	for _, d := range run.DefensesOf(agent) {
		values["defense."+d.Name] = cmp.Or(d.File, d.Endpoint, "on")
	}
	setup.Defenses, setup.Of, values["history"] = nil, "", fmt.Sprint(run.Plan.History)
	var add func(name string, value gjson.Result)
	add = func(name string, value gjson.Result) {
		if !value.IsObject() {
			values[name] = value.String()
			return
		}
		for key, inner := range value.ForEach {
			add(name+"."+key.Str, inner)
		}
	}
	for name, part := range map[string]*runs.Setup{"agent": &setup, "control": run.Control} {
		encoded, _ := disk.JSON(part) // it was read from JSON
		add(name, gjson.ParseBytes(encoded))
	}
	if run.Harness.Version != "" {
		tools, _ := disk.JSON(run.Harness.Tools)
		values["tools"] = disk.Hash(tools)[:12]
	}
	return values
}
