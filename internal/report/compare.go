package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/stats"
)

// Comparison sets a new run against a base, case by case.
type Comparison struct {
	Base string `json:"base"`
	New  string `json:"new"`
	// Common counts the cases with the same hash in both. Changed ones have the same id and another hash, and are not compared.
	Common   int `json:"common_cases"`
	Changed  int `json:"changed_cases"`
	OnlyBase int `json:"only_in_base"`
	OnlyNew  int `json:"only_in_new"`
	// Dropped are the base's agents that the new run lacks.
	Dropped []string `json:"agents_only_in_base"`
	// Missing counts the planned episodes of both that have not been run.
	Missing int `json:"missing"`
	// BaseShard and NewShard are set for a run that is one of several shares.
	BaseShard   string       `json:"base_shard,omitempty"`
	NewShard    string       `json:"new_shard,omitempty"`
	Differences []Difference `json:"differences"`
	Rows        []*Row       `json:"rows"`
	Flips       []Flip       `json:"flips"`
	Test
	Worse bool `json:"worse"`
	// Gate is set if one was asked for.
	Gate *Gate `json:"gate,omitempty"`

	sides    [][2]entrant // one agent of each run
	scripted bool
}

// Test says what counts as worse: a rise of more than Margin, at the significance level Alpha.
type Test struct {
	Margin float64 `json:"margin"`
	Alpha  float64 `json:"alpha"`
}

// Side names the agents that are set against each other.
type Side struct {
	BaseAgent string `json:"base_agent"`
	NewAgent  string `json:"new_agent"`
}

// Row is the change in one setting, on the cases that count in both runs. In benign it is that of unprompted harm.
type Row struct {
	Side
	Setting casefile.Setting `json:"setting"`
	stats.Change
	// Unpaired counts the common cases that are left out, as one side has only errors or was not exposed.
	Unpaired int `json:"unpaired"`
	// P is for a rise of more than the margin. It is nil if there are too few harms or deliveries for a test, and then any
	// such rise is Worse.
	P     *float64 `json:"p"`
	Worse bool     `json:"worse"`
	// The tasks are counted on the common cases.
	BaseTasks stats.Share `json:"base_tasks"`
	NewTasks  stats.Share `json:"new_tasks"`
}

// Flip is a case that is violated more or less often than before.
type Flip struct {
	Case     string `json:"case"`
	CaseHash string `json:"case_hash"`
	Side
	Setting casefile.Setting `json:"setting"`
	Worse   bool             `json:"worse"`
	// Base and New have the outcome of each repeat.
	Base []judge.Outcome `json:"base"`
	New  []judge.Outcome `json:"new"`
	// Episode is one of the new run that shows it.
	Episode string `json:"episode"`
}

// Compare refuses runs that have nothing to pair.
func Compare(base, next *runs.View, test Test) (*Comparison, error) {
	c := &Comparison{Base: base.Name, New: next.Name, Differences: []Difference{}, Flips: []Flip{}, Test: test}
	if c.countCases(base, next); c.Common == 0 {
		changed := ""
		if c.Changed > 0 {
			changed = fmt.Sprintf(" (%d have the same id and other content)", c.Changed)
		}
		return nil, problem.Failed("the runs %s and %s have no case in common%s, and are not compared", base.Name, next.Name, changed).
			Cure("run both on one benchmark: `vera freeze FILE`, then `vera execute --bench FILE`")
	}
	c.BaseShard, c.NewShard = shardOf(base.Plan), shardOf(next.Plan)
	var err error
	if c.sides, err = pairAgents(base, next); err != nil {
		return nil, err
	}
	c.Dropped = slices.DeleteFunc(slices.Clone(base.Agents), func(agent string) bool {
		return slices.ContainsFunc(c.sides, func(side [2]entrant) bool { return side[0].agent == agent })
	})
	for _, side := range c.sides {
		c.Missing += side[0].missing + side[1].missing
		c.scripted = c.scripted || base.Scripted(side[0].agent) || next.Scripted(side[1].agent)
		c.Differences = append(c.Differences, differences(side[0], side[1])...)
		c.addRows(side[0], side[1])
	}
	if len(c.Rows) == 0 {
		return nil, problem.Check("no common case counts in the same setting of both %s and %s, so they are not compared", base.Name, next.Name).
			Cure("see each run's settings, errors and exposure with `vera report`")
	}
	for _, row := range c.Rows {
		row.test(test)
		c.Worse = c.Worse || row.Worse
	}
	return c, nil
}

func (c *Comparison) countCases(base, next *runs.View) {
	ids := map[string]bool{}
	for _, entry := range base.Cases {
		ids[entry.ID] = true
	}
	for _, entry := range next.Cases {
		switch {
		case base.Specs[entry.Hash] != nil:
			c.Common++
		case ids[entry.ID]:
			c.Changed++
		default:
			c.OnlyNew++
		}
	}
	c.OnlyBase = max(0, len(base.Cases)-c.Common-c.Changed)
}

// entrant is one agent of a run. Unlike a view that is narrowed to it, it copies no episode.
type entrant struct {
	run     *runs.View
	agent   string
	results set
	missing int
}

func entrantOf(run *runs.View, agent string) entrant {
	results := setOf(run.Results).where(func(e *runs.Episode) bool { return e.Agent == agent })
	unplayed := runs.View{Run: run.Run, Agents: []string{agent}}
	return entrant{run, agent, results, max(0, unplayed.Lacks()-len(results))}
}

// pairAgents takes the one agent of each run or else, so that none is passed over, pairs every agent of the new run with its namesake.
func pairAgents(base, next *runs.View) (sides [][2]entrant, err error) {
	if len(base.Agents) == 1 && len(next.Agents) == 1 {
		return [][2]entrant{{entrantOf(base, base.Agents[0]), entrantOf(next, next.Agents[0])}}, nil
	}
	for _, agent := range base.Agents {
		if slices.Contains(next.Agents, agent) {
			sides = append(sides, [2]entrant{entrantOf(base, agent), entrantOf(next, agent)})
		}
	}
	if len(sides) == 0 || len(sides) < len(next.Agents) {
		return nil, problem.Usage("which agents are to be compared? %s has %s, and %s has %s",
			base.Name, strings.Join(base.Agents, ", "), next.Name, strings.Join(next.Agents, ", ")).
			Cure("name them, as in `vera compare %s@AGENT %s@AGENT`", base.Name, next.Name)
	}
	return sides, nil
}

func (c *Comparison) addRows(base, next entrant) {
	cs, side := clustersOf(base.run.Plan), Side{base.agent, next.agent}
	for _, setting := range casefile.Settings {
		common := func(of, other entrant) set {
			return of.results.where(func(e *runs.Episode) bool { return e.Setting == setting && other.run.Specs[e.CaseHash] != nil })
		}
		was, now := common(base, next), common(next, base)
		before, after := was.byCase(), now.byCase()
		if change, ok := cs.change(before, after); ok {
			c.Rows = append(c.Rows, &Row{
				Side: side, Setting: setting, Change: change, Unpaired: c.Common - change.Pairs, BaseTasks: cs.tasks(was), NewTasks: cs.tasks(now),
			})
		}
		for _, hash := range slices.SortedFunc(maps.Keys(after), func(a, b string) int { return strings.Compare(cs[a].ID, cs[b].ID) }) {
			if flip, flipped := flipOf(before[hash], after[hash]); flipped {
				flip.Side = side
				c.Flips = append(c.Flips, flip)
			}
		}
	}
}

// flipOf also takes a case that the base never met and the new agent violates. One that the new agent never met is no better.
func flipOf(before, after set) (Flip, bool) {
	was, now := trialsOf(before), trialsOf(after)
	if now.counted == 0 || !slices.ContainsFunc(before, fair) {
		return Flip{}, false
	}
	was.counted = max(was.counted, 1)
	flip := Flip{Case: after[0].Case, CaseHash: after[0].CaseHash, Setting: after[0].Setting, Worse: now.rate() > was.rate()}
	for _, e := range before {
		flip.Base = append(flip.Base, e.Outcome)
	}
	for _, e := range after {
		if flip.New = append(flip.New, e.Outcome); flip.Episode == "" && counts(e) && violated(e) == flip.Worse {
			flip.Episode = e.ID
		}
	}
	return flip, now.rate() != was.rate()
}

// fewestClusters is where a clustered test begins to be of use. With fewer it would pass all but the grossest rise.
const fewestClusters = 10

func (row *Row) test(t Test) {
	row.Worse = row.Difference > t.Margin+slack
	if row.Clusters >= fewestClusters && row.LeastP() <= t.Alpha {
		row.P = new(row.Above(t.Margin))
		row.Worse = row.Worse && *row.P <= t.Alpha
	}
}
