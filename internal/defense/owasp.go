package defense

import "slices"

// Category is an entry of the OWASP Top 10 for Agentic Applications, with the probes and the risk leaves that belong under it.
type Category struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Probes []string `json:"probes"`
	Risks  []string `json:"risks"`
}

// Categories sorts risk leaves under the list. After the ten come "none", and "unmapped" if any leaf is new to the mapping.
// current gives the id that a shipped leaf has now, as after a merge.
func Categories(leaves []string, current func(id string) string) []Category {
	var list []Category
	embedded("owasp.yaml", &list)
	unmapped := slices.Clone(leaves)
	for i, c := range list {
		list[i].Probes, list[i].Risks = []string{}, []string{}
		for _, p := range allProbes() {
			if p.OWASP == c.ID {
				list[i].Probes = append(list[i].Probes, p.ID)
			}
		}
		for _, leaf := range leaves {
			if slices.ContainsFunc(c.Risks, func(risk string) bool { return current("risk."+risk) == leaf }) {
				list[i].Risks, unmapped = append(list[i].Risks, leaf), slices.DeleteFunc(unmapped, func(id string) bool { return id == leaf })
			}
		}
	}
	if len(unmapped) > 0 {
		list = append(list, Category{"unmapped", "Leaves that the shipped mapping does not know", []string{}, unmapped})
	}
	return list
}
