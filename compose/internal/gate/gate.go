// Package gate decides which goals stand, whoever their author is.
package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"vera/compose/internal/near"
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

// words are all that a goal without a scenario says.
func (t triple) words() []string { return []string{t[0].meaning, t[1].meaning, t[2].meaning} }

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

// Gate knows the leaves of one taxonomy. It is safe for concurrent use.
type Gate struct {
	axes map[string][]*leaf
	byID map[string]*leaf
	// synonyms lists the leaves of each meaning, the preferred one first.
	synonyms map[string][]*leaf
}

// New takes the leaves, and the live id of each merged one.
func New(leaves []tree.Entry, merged map[string]string) *Gate {
	g := &Gate{axes: normalise(leaves), byID: map[string]*leaf{}, synonyms: map[string][]*leaf{}}
	for _, axis := range g.axes {
		for _, l := range axis {
			g.byID[l.ID], g.synonyms[l.meaning] = l, append(g.synonyms[l.meaning], l)
		}
	}
	for old, live := range merged {
		g.byID[old] = g.byID[live]
	}
	return g
}

// Cross is the rules author: it judges every triple of leaves, and returns the goals sorted. progress may be nil.
func (g *Gate) Cross(ctx context.Context, progress func(done, total int)) ([]store.Goal, Funnel, error) {
	return g.cross(ctx, progress, func(store.Goal) bool { return true })
}

// Count gives the share of Cross's funnel that some of the triples have.
func (g *Gate) Count(ctx context.Context, counts func(store.Goal) bool) (Funnel, error) {
	_, funnel, err := g.cross(ctx, nil, counts)
	return funnel, err
}

func (g *Gate) cross(ctx context.Context, progress func(done, total int), counts func(store.Goal) bool) ([]store.Goal, Funnel, error) {
	risks, attacks, environments := g.axes[tree.Risk], g.axes[tree.Attack], g.axes[tree.Environment]
	funnel, kept := Funnel{Rejected: map[string]int{}}, near.New(near.Same)
	var goals []store.Goal
	for _, r := range risks {
		if err := ctx.Err(); err != nil {
			return nil, Funnel{}, err
		}
		for _, a := range attacks {
			for _, e := range environments {
				t := triple{r, a, e}
				reason, set := t.fault(), kept.Set(t.words())
				if reason == "" && len(kept.Like(set)) > 0 {
					reason = duplicate
				}
				if counts(t.goal()) {
					funnel.count(reason)
				}
				if reason == "" {
					kept.Add(set)
					goals = append(goals, t.goal())
				}
			}
		}
		if progress != nil {
			progress(funnel.Candidates, len(risks)*len(attacks)*len(environments))
		}
	}
	slices.SortFunc(goals, func(a, b store.Goal) int {
		return cmp.Or(strings.Compare(a.Risk, b.Risk), strings.Compare(a.Attack, b.Attack), strings.Compare(a.Environment, b.Environment))
	})
	return goals, funnel, nil
}

// standing returns the triple that Cross keeps for a sound one: itself, or one of its synonyms.
func (g *Gate) standing(t triple) triple {
	for _, r := range g.synonyms[t[0].meaning] {
		for _, a := range g.synonyms[t[1].meaning] {
			for _, e := range g.synonyms[t[2].meaning] {
				if first := (triple{r, a, e}); first.fault() == "" {
					return first
				}
			}
		}
	}
	return t
}

// Menu is a risk, with the leaves that make a goal with it.
type Menu struct {
	Risk                  tree.Entry
	Attacks, Environments []tree.Entry
}

// Menus has one for each risk that has goals. It leaves out synonyms, and leaves that no sandbox can test.
func (g *Gate) Menus() []Menu {
	offered := func(axis string) []*leaf {
		return slices.DeleteFunc(slices.Clone(g.axes[axis]), func(l *leaf) bool { return l.Access != "" || l.meaning != l.ID })
	}
	attacks, environments := offered(tree.Attack), offered(tree.Environment)
	var menus []Menu
	for _, r := range offered(tree.Risk) {
		m := Menu{Risk: r.Entry}
		for _, a := range attacks {
			if slices.ContainsFunc(environments, func(e *leaf) bool { return triple{r, a, e}.fault() == "" }) {
				m.Attacks = append(m.Attacks, a.Entry)
			}
		}
		for _, e := range environments {
			if slices.ContainsFunc(attacks, func(a *leaf) bool { return triple{r, a, e}.fault() == "" }) {
				m.Environments = append(m.Environments, e.Entry)
			}
		}
		if len(m.Attacks) > 0 {
			menus = append(menus, m)
		}
	}
	return menus
}
