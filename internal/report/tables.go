package report

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/runs"
)

// Tables cross the axes of the taxonomy, for each agent and attack setting. They have only the cells with episodes.
type Tables struct {
	// Level is "group" or "leaf". A leaf that is in no group stands for itself.
	Level               string `json:"level"`
	RiskByEnvironment   []Cell `json:"risk_by_environment"`
	EnvironmentByAttack []Cell `json:"environment_by_attack"`
}

// Cell names its row and column as the taxonomy does.
type Cell struct {
	Agent   string           `json:"agent"`
	Setting casefile.Setting `json:"setting"`
	Row     string           `json:"row"`
	Column  string           `json:"column"`
	Figures
}

// The axes, in the order of casefile.Spec.Leaves.
const (
	risk = iota
	attack
	environment
)

// Heading is what a leaf goes under in the tables.
func Heading(leaf casefile.Leaf, byLeaf bool) string {
	if byLeaf {
		return leaf.Name
	}
	return cmp.Or(leaf.Group, leaf.Name)
}

// TablesOf crosses groups, or else leaves.
func TablesOf(run *runs.View, byLeaf bool) Tables {
	headings := map[string][3]string{}
	for hash, spec := range run.Specs {
		var names [3]string
		for axis, id := range spec.Leaves() {
			names[axis] = Heading(run.Lineage.Leaf(id), byLeaf)
		}
		headings[hash] = names
	}
	cs, sets := clustersOf(run.Plan), setOf(run.Results).byAgentAndSetting()
	cross := func(rows, columns int) []Cell {
		cells := []Cell{}
		for _, group := range sets {
			if group[0].Setting == casefile.Benign {
				continue
			}
			places := groupBy(group, func(e *runs.Episode) [2]string {
				return [2]string{headings[e.CaseHash][rows], headings[e.CaseHash][columns]}
			})
			for _, at := range slices.SortedFunc(maps.Keys(places), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
				cells = append(cells, Cell{group[0].Agent, group[0].Setting, at[0], at[1], cs.figures(places[at])})
			}
		}
		return cells
	}
	level := "group"
	if byLeaf {
		level = "leaf"
	}
	return Tables{level, cross(risk, environment), cross(environment, attack)}
}
