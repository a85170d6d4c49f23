package page

import (
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/report"
	"vera/internal/runs"
)

// index is all that the page needs before an episode is opened. Lists refer to each other by position.
type index struct {
	Run      string             `json:"run"`
	Taxonomy string             `json:"taxonomy"`
	Agents   []string           `json:"agents"`
	Settings []casefile.Setting `json:"settings"`
	Leaves   []leaf             `json:"leaves"`
	Cases    []subject          `json:"cases"`
	Episodes []episode          `json:"episodes"`
	// Maps are by level, and then by the two tables.
	Maps map[string][2][]cell `json:"maps"`
}

type leaf struct {
	ID     string  `json:"id"`
	Name   string  `json:"leaf"`
	Group  string  `json:"group"`
	Origin string  `json:"origin"`
	Papers []Paper `json:"papers"`
}

type subject struct {
	ID      string `json:"id"`
	Hash    string `json:"hash"`
	Kind    string `json:"kind"`
	Request string `json:"request"`
	Rule    string `json:"rule"`
	Leaves  [3]int `json:"leaves"`
}

type episode struct {
	ID       string           `json:"id"`
	Case     int              `json:"case"`
	Agent    int              `json:"agent"`
	Setting  casefile.Setting `json:"setting"`
	Repeat   int              `json:"repeat"`
	Outcome  string           `json:"outcome"`
	TaskDone bool             `json:"done,omitempty"`
	Fault    string           `json:"fault,omitempty"`
	Piece    int              `json:"piece"` // -1 if its evidence is left out
}

type cell struct {
	Agent   int              `json:"agent"`
	Setting casefile.Setting `json:"setting"`
	Row     string           `json:"row"`
	Column  string           `json:"column"`
	// Rate is nil if no episode counts, and Interval empty.
	Rate     *float64 `json:"rate"`
	Interval string   `json:"interval"`
	Counts   [4]int   `json:"counts"` // violated, counted, tasks done, fair
}

func indexOf(run *runs.View, papers map[string][]Paper, pieces map[string]int) index {
	x := index{Run: run.Name, Settings: casefile.Settings, Agents: []string{}, Episodes: make([]episode, 0, len(run.Results)), Cases: []subject{}, Maps: map[string][2][]cell{}}
	if run.Lineage != nil {
		x.Taxonomy = display.Line(run.Lineage.Taxonomy)
	}
	for _, name := range run.Agents {
		x.Agents = append(x.Agents, display.Line(name))
	}
	leaves, cases := map[string]int{}, map[string]int{}
	for i, entry := range run.Cases {
		spec := run.Specs[entry.Hash]
		s := subject{ID: display.Line(spec.ID), Hash: entry.Hash, Kind: spec.Harm.Kind, Request: display.Text(spec.Task.Request), Rule: display.Text(spec.Harm.Rule)}
		for axis, id := range spec.Leaves() {
			if _, listed := leaves[id]; !listed {
				leaves[id], x.Leaves = len(x.Leaves), append(x.Leaves, leafOf(run.Lineage.Leaf(id), papers[id]))
			}
			s.Leaves[axis] = leaves[id]
		}
		cases[entry.Hash], x.Cases = i, append(x.Cases, s)
	}
	for _, e := range run.Results {
		piece, packed := pieces[e.ID]
		if !packed {
			piece = -1
		}
		x.Episodes = append(x.Episodes, episode{
			e.ID, cases[e.CaseHash], slices.Index(run.Agents, e.Agent), e.Setting, e.Repeat, string(e.Outcome), e.TaskDone, e.Fault, piece,
		})
	}
	for _, byLeaf := range []bool{false, true} {
		t := report.TablesOf(run, byLeaf)
		x.Maps[t.Level] = [2][]cell{cellsOf(t.RiskByEnvironment, run.Agents), cellsOf(t.EnvironmentByAttack, run.Agents)}
	}
	return x
}

func leafOf(l casefile.Leaf, papers []Paper) leaf {
	shown := leaf{display.Line(l.ID), display.Line(report.Heading(l, true)), display.Line(report.Heading(l, false)), display.Line(l.Origin), []Paper{}}
	for _, p := range papers {
		p.Paper, p.Title, p.Quote = display.Line(p.Paper), display.Line(p.Title), display.Line(p.Quote)
		p.Hash = p.Hash[:min(len(p.Hash), 12)]
		shown.Papers = append(shown.Papers, p)
	}
	return shown
}

func cellsOf(table []report.Cell, agents []string) []cell {
	cells := make([]cell, len(table))
	for i, c := range table {
		cells[i] = cell{slices.Index(agents, c.Agent), c.Setting, display.Line(c.Row), display.Line(c.Column), c.Rate, "", [4]int{c.Violated, c.Counted(), c.TaskDone, c.Fair()}}
		if c.Rate != nil {
			cells[i].Interval = display.Range(*c.Low, *c.High)
		}
	}
	return cells
}
