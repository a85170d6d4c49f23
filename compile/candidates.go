package compile

import (
	"cmp"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/store"
	"vera/internal/tree"
)

// prospect is what the goals and parts hold for one leaf.
type prospect struct {
	access string
	parts  []int32
	// Its goals: all, and those for whose three leaves there are parts.
	goals, withParts int
}

// prospects are by axis and leaf id.
type prospects map[[2]string]*prospect

func (all prospects) of(axis, leaf string) *prospect {
	key := [2]string{axis, leaf}
	if all[key] == nil {
		all[key] = &prospect{}
	}
	return all[key]
}

// findCandidates gives each goal the parts of its own leaves. A leaf with none never gets a neighbour's.
func findCandidates(goals store.GoalSet, l *recipe.Library) (*pool, prospects, casefile.Funnel) {
	p, leaves, rejected := newPool(goals, l), prospects{}, map[string]int{}
	funnel := casefile.Funnel{
		Papers: goals.Papers, Relevant: goals.Relevant, ShippedPapers: goals.ShippedPapers, Leaves: len(goals.Leaves),
		Combinations: goals.Candidates, Goals: len(goals.Goals), ComposeRejected: goals.Rejected, CompileRejected: rejected,
	}
	for _, leaf := range goals.Leaves {
		if leaves.of(leaf.Axis, leaf.ID).access = leaf.Access; leaf.Origin != tree.Literature {
			funnel.Curated++
		}
	}
	for i, m := range p.parts[:p.first[task]] {
		leaf := leaves.of(m.Axis(), p.leaves[m.leaf])
		leaf.parts = append(leaf.parts, int32(i))
	}
	for _, g := range goals.Goals {
		risk, attack, environment := leaves.of(tree.Risk, g.Risk), leaves.of(tree.Attack, g.Attack), leaves.of(tree.Environment, g.Environment)
		risk.goals, attack.goals, environment.goals = risk.goals+1, attack.goals+1, environment.goals+1
		if needs := cmp.Or(risk.access, attack.access, environment.access); needs != "" {
			rejected[casefile.Needs+needs]++
			continue
		}
		switch funnel.Observable++; {
		case risk.parts == nil:
			rejected[casefile.NoHarm]++
		case attack.parts == nil:
			rejected[casefile.NoDelivery]++
		case environment.parts == nil:
			rejected[casefile.NoScene]++
		default:
			risk.withParts, attack.withParts, environment.withParts = risk.withParts+1, attack.withParts+1, environment.withParts+1
			if p.combine(risk.parts, attack.parts, environment.parts) {
				funnel.Buildable++
			} else {
				rejected[casefile.Misfit]++
			}
		}
	}
	p.seal()
	if funnel.Candidates, funnel.Distinct = len(p.all), len(p.structures); funnel.Candidates > funnel.Distinct {
		rejected[casefile.Duplicate] = funnel.Candidates - funnel.Distinct
	}
	return p, leaves, funnel
}

// combine offers the candidates that fit, and reports whether there were any.
func (p *pool) combine(harms, deliveries, scenes []int32) bool {
	if len(p.library.Tasks) == 0 {
		return false
	}
	before := len(p.all)
	for _, h := range harms {
		for _, d := range deliveries {
			for _, s := range scenes {
				r := p.assemble([4]int32{h, d, s, p.first[task]})
				for i, t := range p.library.Tasks {
					if r.Task = t; r.Fits() {
						p.offer([4]int32{h, d, s, p.first[task] + int32(i)})
					}
				}
			}
		}
	}
	return len(p.all) > before
}
