package compile

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/store"
)

// forPaper is how many cases a paper gets, unless another number was asked for.
const forPaper = 24

// Paper is one paper's leaves and attacks, as the taxonomy stage describes them.
type Paper = focus.Paper

// PaperSummary lists the cases of one paper, from the closest, and what it has no part for.
type PaperSummary struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	focus.Tally
	Gaps []Gap `json:"gaps"`
}

// papers is what a compile knows of the cases that were chosen for papers.
type papers struct {
	others []focus.Selection
	own    focus.Selection // that of Options.Paper
}

func (o Options) checkPaper(goals store.GoalSet) error {
	switch {
	case o.Paper == nil:
	case o.Reselect:
		return problem.Usage("--from-paper leaves the other cases as they are, and --reselect does not").Cure("leave one of them out")
	case o.Paper.Taxonomy != goals.Taxonomy:
		return problem.Failed("the taxonomy has changed since the paper %s was looked up", o.Paper.ID).Cure("run the same command again")
	}
	return nil
}

// recallPapers takes over the manifest's selections. With a paper, Cases bounds its selection and not the benchmark.
func (c *compiler) recallPapers(previous *casefile.Benchmark) {
	c.papers = papers{others: slices.Clone(previous.Papers)}
	if c.Paper == nil {
		return
	}
	own := &c.papers.own
	if i := slices.IndexFunc(c.papers.others, func(s focus.Selection) bool { return c.Paper.Named(s.Paper.ID) }); i >= 0 {
		*own = c.papers.others[i]
		c.papers.others = slices.Delete(c.papers.others, i, i+1)
	}
	own.Paper, own.Size = *c.Paper, cmp.Or(c.Cases, own.Size, forPaper)
	c.size = max(previous.Size, cmp.Or(len(previous.Cases), len(c.folders))) // the manifest may have been deleted
}

// selections gives the manifest each paper's cases, less those that have left the benchmark.
func (c *compiler) selections() []focus.Selection {
	all := slices.Clone(c.papers.others)
	if c.Paper != nil {
		all = append(all, c.papers.own)
	}
	present := map[string]bool{}
	for _, e := range c.entries {
		present[e.ID] = true
	}
	for i, s := range all {
		all[i].Cases = slices.DeleteFunc(append([]string{}, s.Cases...), func(id string) bool { return !present[id] })
	}
	slices.SortFunc(all, func(a, b focus.Selection) int { return cmp.Compare(a.Paper.ID, b.Paper.ID) })
	return all
}

// credits maps each delivery that lists papers to those.
func (c *compiler) credits() map[string][]string {
	credits := map[string][]string{}
	for _, d := range c.library.Deliveries {
		if len(d.Papers) > 0 {
			credits[d.ID] = d.Papers
		}
	}
	return credits
}

// goalOf returns the leaves of a proven case, and the papers that its delivery lists.
func (c *compiler) goalOf(id string) (store.Goal, []string) {
	live := func(place int) string {
		return cmp.Or(c.goals.Merged[c.proven[id].Leaves[place]], c.proven[id].Leaves[place])
	}
	g := store.Goal{Risk: live(harm), Attack: live(delivery), Environment: live(scene)}
	if d := c.pool.partsOf(id)[delivery]; d >= 0 {
		return g, c.pool.parts[d].Papers
	}
	return g, nil
}

// fillPaper gives the paper its closest cases. Among equally close ones it keeps those that it had, then adds new ones on
// top of the benchmark, and only then shares others that are there.
func (c *compiler) fillPaper(ctx context.Context) error {
	own := &c.papers.own
	had, others := map[int][]string{}, map[int][]string{}
	for _, e := range c.entries {
		if _, proven := c.proven[e.ID]; !proven {
			continue
		}
		if level := c.Paper.Closeness(c.goalOf(e.ID)); slices.Contains(own.Cases, e.ID) {
			had[level] = append(had[level], e.ID)
		} else {
			others[level] = append(others[level], e.ID)
		}
	}
	offered := c.closeness()
	levels := slices.Concat(slices.Collect(maps.Values(offered)), slices.Collect(maps.Keys(had)), slices.Collect(maps.Keys(others)))
	slices.Sort(levels)
	var picked []string
	pick := func(ids []string) { picked = append(picked, ids[:min(len(ids), own.Size-len(picked))]...) }
	for _, level := range slices.Backward(slices.Compact(levels)) {
		if level == 0 || len(picked) == own.Size {
			break
		}
		pick(had[level])
		first := len(c.entries)
		if err := c.addOnTop(ctx, own.Size-len(picked), func(r recipe.Recipe) bool { return offered[kindOf(r)] == level }); err != nil {
			return err
		}
		for _, e := range c.entries[first:] {
			picked = append(picked, e.ID)
		}
		pick(others[level])
	}
	own.Cases = picked
	if len(picked) > 0 && len(picked) < own.Size && c.Cases > 0 {
		c.note("%s asked for, and the paper's leaves allow only %d different ones", display.Count(own.Size, "case"), len(picked))
	}
	return nil
}

// kind is all of a candidate that its closeness to a paper depends on.
type kind struct {
	goal     store.Goal
	delivery *recipe.Delivery
}

func kindOf(r recipe.Recipe) kind { return kind{r.Goal, r.Delivery} }

// closeness holds that of each kind of candidate.
func (c *compiler) closeness() map[kind]int {
	levels := map[kind]int{}
	for i := range c.pool.all {
		k := kindOf(c.pool.recipe(&c.pool.all[i]))
		if _, known := levels[k]; !known {
			levels[k] = c.Paper.Closeness(k.goal, k.delivery.Papers)
		}
	}
	return levels
}

// summarisePaper adds the paper to the summary, and narrows the reasons for rejection to the paper's goals.
func (c *compiler) summarisePaper() {
	s := &PaperSummary{ID: c.Paper.ID, Title: c.Paper.Title, Tally: focus.Tally{Cases: []focus.Member{}}}
	for _, id := range c.papers.own.Cases {
		s.Add(id, c.Paper.Tie(c.goalOf(id)))
	}
	narrowed := c.goals
	narrowed.Goals = slices.DeleteFunc(slices.Clone(c.goals.Goals), func(g store.Goal) bool { return !c.Paper.Touches(g) })
	_, _, funnel := findCandidates(narrowed, c.library)
	rejected := funnel.CompileRejected
	for _, f := range c.pool.failures {
		if r := c.pool.recipe(f.candidate); c.Paper.Closeness(r.Goal, r.Delivery.Papers) > 0 {
			rejected[casefile.FailedProof]++
		}
	}
	s.Gaps = c.gaps()
	for _, gap := range s.Gaps {
		if gap.Reason == UnsupportedMechanism {
			rejected[UnsupportedMechanism]++
		}
	}
	c.summary.Paper, c.summary.Rejected = s, rejected
}
