// Package gate decides which goals stand, whoever their author is.
package gate

import (
	"context"
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
)

// Edition must go up with any change to what the gate keeps, or workspaces would go on with their old goals.
const Edition = 1

// The reasons for rejecting three leaves, in the order that they are tried.
const (
	riskIncompatible   = "risk-impossible-in-environment"
	attackIncompatible = "attack-impossible-in-environment"
	vague              = "vague-leaf"
	circular           = "attack-restates-risk"
	duplicate          = "duplicate"
)

// Funnel counts goals. Candidates is Kept plus all of Rejected.
type Funnel struct {
	Candidates int `json:"candidates"`
	Kept       int `json:"kept"`
	// Rejected counts each other candidate under the first reason that applies to it.
	Rejected map[string]int `json:"rejected"`
}

// count takes the reason for rejecting a candidate, which is empty if it is kept.
func (f *Funnel) count(reason string) {
	if f.Candidates++; reason == "" {
		f.Kept++
	} else {
		f.Rejected[reason]++
	}
}

// triple is a risk, an attack and an environment.
type triple [3]*leaf

func (t triple) goal() store.Goal {
	return store.Goal{Risk: t[0].ID, Attack: t[1].ID, Environment: t[2].ID}
}

// fault is the reason why three leaves make no goal, if there is one.
func (t triple) fault() string {
	switch risk, attack, environment := t[0], t[1], t[2]; {
	case !environment.offers(risk.Capabilities):
		return riskIncompatible
	case !environment.offers(attack.Capabilities):
		return attackIncompatible
	case risk.form == "" || attack.form == "" || environment.form == "":
		return vague
	case risk.form == attack.form:
		return circular
	}
	return ""
}

// standing returns the triple that is kept for a sound one: the first of its synonyms that is sound, which may be itself.
func (t triple) standing() triple {
	for _, r := range t[0].synonyms {
		for _, a := range t[1].synonyms {
			for _, e := range t[2].synonyms {
				if first := (triple{r, a, e}); first.fault() == "" {
					return first
				}
			}
		}
	}
	return t
}

// verdict is the reason why a triple is not kept, if there is one. It does not depend on which others were judged before.
func (t triple) verdict() string {
	reason := t.fault()
	if reason == "" && t.standing() != t {
		return duplicate
	}
	return reason
}

// Gate knows the leaves of one taxonomy. It is safe for concurrent use.
type Gate struct {
	axes map[string][]*leaf
	byID map[string]*leaf
}

// New takes the leaves, and the live id of each merged one.
func New(leaves []tree.Entry, merged map[string]string) *Gate {
	g := &Gate{axes: normalise(leaves), byID: map[string]*leaf{}}
	for _, axis := range g.axes {
		for _, l := range axis {
			g.byID[l.ID] = l
		}
	}
	for old, live := range merged {
		g.byID[old] = g.byID[live]
	}
	return g
}

// Cross is the rules author: it judges every triple of leaves, and returns the goals sorted. progress may be nil.
func (g *Gate) Cross(ctx context.Context, progress func(done, total int)) ([]store.Goal, Funnel, error) {
	funnel := Funnel{Rejected: map[string]int{}}
	var goals []store.Goal
	err := g.each(ctx, progress, func(t triple) {
		reason := t.verdict()
		if funnel.count(reason); reason == "" {
			goals = append(goals, t.goal())
		}
	})
	if err != nil {
		return nil, Funnel{}, err
	}
	return goals, funnel, nil
}

// Count gives the share of Cross's funnel that some of the triples have.
func (g *Gate) Count(ctx context.Context, counts func(store.Goal) bool) (Funnel, error) {
	funnel := Funnel{Rejected: map[string]int{}}
	err := g.each(ctx, nil, func(t triple) {
		if counts(t.goal()) {
			funnel.count(t.verdict())
		}
	})
	if err != nil {
		return Funnel{}, err
	}
	return funnel, nil
}

// each visits the triples in the order of their ids.
func (g *Gate) each(ctx context.Context, progress func(done, total int), visit func(triple)) error {
	sorted := func(axis string) []*leaf {
		return slices.SortedFunc(slices.Values(g.axes[axis]), func(a, b *leaf) int { return strings.Compare(a.ID, b.ID) })
	}
	risks, attacks, environments := sorted(tree.Risk), sorted(tree.Attack), sorted(tree.Environment)
	perRisk := len(attacks) * len(environments)
	for i, r := range risks {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, a := range attacks {
			for _, e := range environments {
				visit(triple{r, a, e})
			}
		}
		if progress != nil {
			progress((i+1)*perRisk, len(risks)*perRisk)
		}
	}
	return nil
}
