package gate

import (
	"slices"

	"vera/internal/tree"
)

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
