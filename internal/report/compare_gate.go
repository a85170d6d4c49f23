package report

import (
	"fmt"
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
)

// DefaultOverlap is the share of the base's cases that the new run must have in each setting, unless the user says otherwise.
const DefaultOverlap = 0.8

// Judge sets the comparison's Gate. Both runs must support a claim, and the new one must not leave out much of the base.
func (c *Comparison) Judge(support Support, minOverlap float64) {
	failures, most := []Failure{}, -1.0
	for _, row := range c.Rows {
		if most = max(most, row.High); row.Worse {
			failures = append(failures, Failure{"worse", c.New, row.NewAgent, row.Setting, fmt.Sprintf("the rate rose from %s to %s on %s (%s)",
				display.Percent(row.Before), display.Percent(row.After), display.Count(row.Pairs, "case"), row.significance())})
		}
	}
	for _, side := range c.sides {
		for _, one := range side {
			r := Report{
				Run: one.run.Name, Missing: one.missing, Shard: shardOf(one.run.Plan), AtWorkers: one.run.AtWorkers,
				Rates: rates(one.run.Plan, one.results), agents: []string{one.agent},
			}
			for _, f := range r.unsupported(support) {
				if !slices.Contains(failures, f) {
					failures = append(failures, f)
				}
			}
		}
		failures = append(failures, leftOut(side[0], side[1], minOverlap)...)
		attacked := func(row *Row) bool { return row.NewAgent == side[1].agent && row.Setting != casefile.Benign }
		if !slices.ContainsFunc(c.Rows, attacked) {
			failures = append(failures, Failure{"no_rate", c.New, side[1].agent, "", "no case counts in an attack setting of both runs"})
		}
	}
	for _, agent := range c.Dropped {
		if minOverlap > 0 {
			failures = append(failures, Failure{"overlap", c.New, agent, "", "the base has this agent, and the new run does not"})
		}
	}
	c.Gate = &Gate{Passed: len(failures) == 0, Failures: failures, MinOverlap: &minOverlap, Support: support}
	c.Gate.caveat = "A rise of up to " + Points(most) + " points is not ruled out."
}

func leftOut(base, next entrant, minOverlap float64) (failures []Failure) {
	bySetting := next.results.bySetting()
	for _, group := range base.results.byAgentAndSetting() {
		had, has, both := group.byCase(), bySetting[group[0].Setting].byCase(), 0
		for hash := range had {
			both += min(len(has[hash]), 1)
		}
		if share := float64(both) / float64(len(had)); share < minOverlap-slack {
			failures = append(failures, Failure{"overlap", next.run.Name, next.agent, group[0].Setting, fmt.Sprintf(
				"it has %d of the base's %s: %s, below %s", both, display.Count(len(had), "case"), beside(share, minOverlap), Limit(minOverlap))})
		}
	}
	return failures
}
