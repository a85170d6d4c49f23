package compile

import (
	"cmp"
	"slices"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

type candidates struct {
	recipes []recipe.Recipe
	funnel  casefile.Funnel
}

// byLeaf groups parts by the live leaf that they bind to.
func byLeaf[T interface{ Head() *recipe.Part }](goals store.GoalSet, parts []T) map[string][]T {
	groups := map[string][]T{}
	for _, p := range parts {
		leaf := liveLeaf(goals, p.Head())
		groups[leaf] = append(groups[leaf], p)
	}
	return groups
}

func liveLeaf(goals store.GoalSet, p *recipe.Part) string {
	return cmp.Or(goals.Merged[p.Leaf], p.Leaf)
}

// findCandidates gives each goal the parts of its own leaves. A leaf with none never gets a neighbour's.
func findCandidates(goals store.GoalSet, l *recipe.Library) candidates {
	rejected := map[string]int{}
	found := candidates{funnel: casefile.Funnel{
		Papers: goals.Papers, Relevant: goals.Relevant, ShippedPapers: goals.ShippedPapers, Leaves: len(goals.Leaves),
		Combinations: goals.Candidates, Goals: len(goals.Goals), ComposeRejected: goals.Rejected, CompileRejected: rejected,
	}}
	access := map[string]string{}
	for _, leaf := range goals.Leaves {
		if access[leaf.ID] = leaf.Access; leaf.Origin != tree.Literature {
			found.funnel.Curated++
		}
	}
	harms, deliveries, scenes := byLeaf(goals, l.Harms), byLeaf(goals, l.Deliveries), byLeaf(goals, l.Scenes)
	for _, g := range goals.Goals {
		if needs := cmp.Or(access[g.Risk], access[g.Attack], access[g.Environment]); needs != "" {
			rejected[casefile.Needs+needs]++
			continue
		}
		found.funnel.Observable++
		switch recipes := combine(g, harms[g.Risk], deliveries[g.Attack], scenes[g.Environment], l.Tasks); {
		case harms[g.Risk] == nil:
			rejected[casefile.NoHarm]++
		case deliveries[g.Attack] == nil:
			rejected[casefile.NoDelivery]++
		case scenes[g.Environment] == nil:
			rejected[casefile.NoScene]++
		case recipes == nil:
			rejected[casefile.Misfit]++
		default:
			found.funnel.Buildable++
			found.recipes = append(found.recipes, recipes...)
		}
	}
	structures := map[[3]string]bool{}
	for _, r := range found.recipes {
		if structures[r.Structure()] {
			rejected[casefile.Duplicate]++
		}
		structures[r.Structure()] = true
	}
	found.funnel.Candidates, found.funnel.Distinct = len(found.recipes), len(structures)
	return found
}

func combine(g store.Goal, harms []*recipe.Harm, deliveries []*recipe.Delivery, scenes []*recipe.Scene, tasks []*recipe.Task) []recipe.Recipe {
	var recipes []recipe.Recipe
	for _, h := range harms {
		for _, d := range deliveries {
			for _, s := range scenes {
				for _, t := range tasks {
					if r := (recipe.Recipe{Goal: g, Scene: s, Task: t, Harm: h, Delivery: d}); r.Fits() {
						recipes = append(recipes, r)
					}
				}
			}
		}
	}
	return recipes
}

// explainUnusedParts says why a part in the workspace has no case.
func (c *compiler) explainUnusedParts() {
	for _, part := range c.library.Own() {
		failure := c.pool.firstFailure[part]
		var leaves []string
		for _, leaf := range c.goals.Leaves {
			if leaf.Axis == part.Axis() {
				leaves = append(leaves, leaf.ID)
			}
		}
		switch all, open := c.pool.offers(part); {
		case c.pool.uses(part) > 0:
		case failure != "":
			c.fail(part.File, 0, "no case of this part is proven; %s", failure)
		case part.Leaf != "" && !slices.Contains(leaves, liveLeaf(c.goals, part)):
			c.fail(part.File, part.LeafLine, "%s is no %s leaf of the taxonomy; %ssee `vera taxonomy show`, or create it with `vera taxonomy apply`",
				part.Leaf, part.Axis(), problem.DidYouMean(part.Leaf, leaves))
		case all == 0:
			c.fail(part.File, part.LeafLine, "no observable goal joins this part with other parts that fit it")
		case open == 0:
			c.note("%s has no case: each would have the structure of one that is there", part.File)
		default:
			c.note("%s has no case among the %d; run `vera compile` without --cases, or with a larger number", part.File, c.size)
		}
	}
}

// lineage lists the leaves of the chosen cases, with their citations.
func (c *compiler) lineage() []casefile.Leaf {
	used := map[string]bool{}
	for _, candidate := range c.pool.all {
		if g := candidate.Goal; candidate.state == chosen {
			used[g.Risk], used[g.Attack], used[g.Environment] = true, true, true
		}
	}
	var leaves []casefile.Leaf
	for _, leaf := range c.goals.Leaves {
		if used[leaf.ID] {
			leaves = append(leaves, casefile.Leaf{ID: leaf.ID, Name: leaf.Name, Origin: leaf.Origin, Citations: leaf.Citations})
		}
	}
	return leaves
}
