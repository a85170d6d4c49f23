package compile

import (
	"fmt"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
)

// patience is how many of its cases may fail, with none proven, before a part or a pair of parts is given up.
const patience = 4

// setbacks is what the pool knows of failed proofs.
type setbacks struct {
	failures   []setback
	failedWith grid // counts them by part and pair of parts
	givenUp    []int32
	badPairs   [][2]int32
}

// setback is a candidate that could not be built or proven.
type setback struct {
	ID   string      `json:"id"`
	Rows []failedRow `json:"rows"`

	candidate *candidate
}

type failedRow struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (p *pool) record(s setback) {
	p.failures = append(p.failures, s)
	p.failedWith.add(s.candidate.parts[:], 1)
}

// drop takes back a choice that failed.
func (p *pool) drop(c *candidate) {
	p.release(c)
	c.state = failed
}

// failuresOf lists the failures with the part that are not the fault of another, which was given up before it.
func (p *pool) failuresOf(part int32) (own []setback) {
	if p.failedWith.at(part, part) == 0 {
		return nil
	}
	for _, s := range p.failures {
		if i := slices.IndexFunc(p.givenUp, s.candidate.has); s.candidate.has(part) && (i < 0 || p.givenUp[i] == part) {
			own = append(own, s)
		}
	}
	return own
}

// hopeless counts the failures that speak against a part, or gives 0 if it deserves another try. It does so while
// another unproven part was in all of them, unless that one is shipped and this one is not.
func (p *pool) hopeless(part int32) int {
	if p.uses(part) > 0 || slices.Contains(p.givenUp, part) {
		return 0
	}
	failures := p.failuresOf(part)
	if len(failures) < patience {
		return 0
	}
	for _, other := range failures[0].candidate.parts {
		suspect := other != part && p.uses(other) == 0 && (p.isOwn(other) || !p.isOwn(part))
		if suspect && !slices.ContainsFunc(failures, func(s setback) bool { return !s.candidate.has(other) }) {
			return 0
		}
	}
	return len(failures)
}

// giveUp closes the candidates of each part, and each pair of parts, that has only failed.
func (p *pool) giveUp() {
	if p.failures == nil {
		return
	}
	for {
		worst, most := int32(0), 0
		for part := range int32(len(p.parts)) {
			if n := p.hopeless(part); n > most {
				worst, most = part, n
			}
		}
		if most == 0 {
			break
		}
		p.givenUp = append(p.givenUp, worst)
	}
	closed, against := newGrid(len(p.parts)), newGrid(len(p.parts))
	for _, part := range p.givenUp {
		closed.add([]int32{part}, 1)
	}
	p.badPairs = nil
	for _, s := range p.failures {
		if slices.ContainsFunc(p.givenUp, s.candidate.has) {
			continue
		}
		against.add(s.candidate.parts[:], 1)
		for i, a := range s.candidate.parts {
			for _, b := range s.candidate.parts[i+1:] {
				if against.at(a, b) == patience && p.onParts.at(a, b) == 0 {
					closed.cells[a*closed.width+b], p.badPairs = 1, append(p.badPairs, [2]int32{a, b})
				}
			}
		}
	}
	for i := range p.all {
		if c := &p.all[i]; c.state == open && closed.any(c.parts[:]) {
			c.state = failed
		}
	}
}

func (g grid) any(members []int32) bool {
	for i, a := range members {
		for _, b := range members[i:] {
			if g.at(a, b) > 0 {
				return true
			}
		}
	}
	return false
}

// failedRows words each row that failed once, with a case in which it did.
func (c *compiler) failedRows(failures []setback) string {
	var names, lines []string
	for _, s := range failures {
		for _, row := range s.Rows {
			if !slices.Contains(names, row.Name) {
				names, lines = append(names, row.Name), append(lines, fmt.Sprintf("%s (%s)", row.Text, c.example(s.ID)))
			}
		}
	}
	return strings.Join(lines, "\n  ")
}

// explainParts names the parts that fail, and says why a part in the workspace has no case.
func (c *compiler) explainParts() {
	p := c.pool
	for i, m := range p.parts {
		part := int32(i)
		if m.Own {
			if twin := c.library.Copied(m.Part); twin != nil {
				c.note("%s: %s", m.File, twin.Reason)
			}
		}
		switch failures := p.failuresOf(part); {
		case p.uses(part) > 0:
			if m.Own && failures != nil {
				c.note("%s failed the proof in %s; %s", m.File, display.Count(len(failures), "case"), c.failedRows(failures))
			}
		case m.Own && failures != nil, slices.Contains(p.givenUp, part):
			c.fail(m.File, 0, "no case of this part is proven; %s", c.failedRows(failures))
		case m.Own:
			c.explainUnused(part)
		}
	}
	for _, pair := range p.badPairs[:min(len(p.badPairs), pairsShown)] {
		together := slices.DeleteFunc(p.failuresOf(pair[0]), func(s setback) bool { return !s.candidate.has(pair[1]) })
		report := c.note
		// With no proven case between them, one of the two is broken, and nothing tells which.
		if p.uses(pair[0])+p.uses(pair[1]) == 0 && !p.isOwn(pair[0]) && !p.isOwn(pair[1]) {
			report = func(format string, args ...any) { c.fail(p.parts[pair[0]].File, 0, format, args...) }
		}
		report("no case of %s with %s is proven; %s", p.parts[pair[0]].File, p.parts[pair[1]].File, c.failedRows(together))
	}
	if more := len(p.badPairs) - pairsShown; more > 0 {
		c.note("%s of parts also failed together, and were given up", display.Count(more, "other pair"))
	}
}

const pairsShown = 10

func (c *compiler) explainUnused(part int32) {
	m := c.pool.parts[part]
	var leaves []string
	for _, leaf := range c.goals.Leaves {
		if leaf.Axis == m.Axis() {
			leaves = append(leaves, leaf.ID)
		}
	}
	switch reason := c.pool.whyNone(func(c *candidate) bool { return c.has(part) }); {
	case m.Leaf != "" && !slices.Contains(leaves, liveLeaf(c.goals, m.Part)):
		c.fail(m.File, m.LeafLine, "%s is no %s leaf of the taxonomy; %ssee `vera taxonomy show`, or create it with `vera taxonomy apply`",
			m.Leaf, m.Axis(), problem.DidYouMean(m.Leaf, leaves))
	case m.offers == 0:
		c.fail(m.File, m.LeafLine, "no observable goal joins this part with other parts that fit it")
	case reason == casefile.NotChosen:
		c.note("%s has no case among the %d; run `vera compile` without --cases, or with a larger number", m.File, c.size)
	default:
		c.note("%s has no case: %s", m.File, explain(reason, c.size))
	}
}
