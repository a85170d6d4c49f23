package compile

import (
	"cmp"
	"slices"

	"vera/compile/internal/recipe"
	"vera/internal/disk"
)

// pool chooses among the candidates so as to cover parts, and pairs of parts, as evenly as it can.
type pool struct {
	all  []*candidate // in an order that favours no name
	byID map[string]*candidate
	// counts says how many chosen cases have a part or a pair; taken, which structures are there.
	counts map[feature]*int
	taken  map[[3]string]*bool

	failures     map[*recipe.Part]int
	firstFailure map[*recipe.Part]string
}

// feature is a pair of parts, or one part twice.
type feature [2]*recipe.Part

type candidate struct {
	recipe.Recipe
	state  int
	order  string
	counts []*int
	taken  *bool
}

const (
	open = iota
	chosen
	failed
)

func newPool(recipes []recipe.Recipe) *pool {
	p := &pool{
		byID: map[string]*candidate{}, counts: map[feature]*int{}, taken: map[[3]string]*bool{},
		failures: map[*recipe.Part]int{}, firstFailure: map[*recipe.Part]string{},
	}
	for _, r := range recipes {
		c := &candidate{Recipe: r, order: disk.Hash([]byte(r.ID())), taken: cell(p.taken, r.Structure())}
		parts := r.Parts()
		for i, a := range parts {
			for _, b := range parts[i:] {
				c.counts = append(c.counts, cell(p.counts, feature{a, b}))
			}
		}
		p.all, p.byID[r.ID()] = append(p.all, c), c
	}
	slices.SortFunc(p.all, func(a, b *candidate) int { return cmp.Compare(a.order, b.order) })
	return p
}

func cell[K comparable, V any](cells map[K]*V, key K) *V {
	if cells[key] == nil {
		cells[key] = new(V)
	}
	return cells[key]
}

func (c *candidate) available() bool { return c.state == open && !*c.taken }

func (c *candidate) has(part *recipe.Part) bool {
	parts := c.Parts()
	return slices.Contains(parts[:], part)
}

// gain is in whole numbers, so that every machine chooses alike.
func (c *candidate) gain() (gain int) {
	for _, n := range c.counts {
		gain += 1 << 24 / (1 + *n)
	}
	return gain
}

func (c *candidate) choose() {
	c.state, *c.taken = chosen, true
	for _, n := range c.counts {
		*n++
	}
}

// next chooses up to n candidates, with the part if it is set, each the one that adds most to those before it.
func (p *pool) next(n int, part *recipe.Part) []*candidate {
	var batch []*candidate
	for len(batch) < n {
		var best *candidate
		most := 0
		for _, c := range p.all {
			if c.available() && (part == nil || c.has(part)) {
				if gain := c.gain(); gain > most {
					best, most = c, gain
				}
			}
		}
		if best == nil {
			break
		}
		best.choose()
		batch = append(batch, best)
		// An untried part of the user's may have a verifier that is slow to fail, so it is tried a few at a time.
		if p.onTrial(batch) {
			break
		}
	}
	return batch
}

// patience is how many of its cases may fail, with none proven, before a user's part is given up.
const patience = 4

func (p *pool) onTrial(batch []*candidate) bool {
	return slices.ContainsFunc(batch[len(batch)-1].ownParts(), func(part *recipe.Part) bool { return p.uses(part) == patience })
}

func (c *candidate) ownParts() []*recipe.Part {
	parts := c.Parts()
	return slices.DeleteFunc(parts[:], func(part *recipe.Part) bool { return !part.Own })
}

// drop takes back a choice that failed its proof.
func (p *pool) drop(c *candidate, why string) {
	c.state, *c.taken = failed, false
	for _, n := range c.counts {
		*n--
	}
	for _, part := range c.ownParts() {
		p.failures[part]++
		p.firstFailure[part] = cmp.Or(p.firstFailure[part], why)
	}
}

// giveUp closes the candidates of each part that has only failed.
func (p *pool) giveUp() {
	for part, failures := range p.failures {
		if failures < patience || p.uses(part) > 0 {
			continue
		}
		for _, c := range p.all {
			if c.state == open && c.has(part) {
				c.state = failed
			}
		}
	}
}

// uses counts the chosen cases that have the part.
func (p *pool) uses(part *recipe.Part) int { return *cell(p.counts, feature{part, part}) }

// offers counts the candidates that have the part, and those of them that could still be chosen.
func (p *pool) offers(part *recipe.Part) (all, available int) {
	for _, c := range p.all {
		if c.has(part) {
			if all++; c.available() {
				available++
			}
		}
	}
	return all, available
}
