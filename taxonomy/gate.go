package taxonomy

import (
	"fmt"
	"strings"

	"vera/internal/store"
)

// gate lets through the findings whose passage is in the paper that they cite, and says why it refuses the others.
// Every author's findings pass it before they can become operations.
func gate(findings []store.Finding, papers map[string]store.Paper) (passed []store.Finding, refused []string) {
	for _, f := range findings {
		paper := papers[f.Cite.Paper]
		axis, _, _ := strings.Cut(f.ID, ".")
		switch _, found := paper.Quote(f.Cite); {
		case !found:
			refused = append(refused, fmt.Sprintf("%s: paper %s does not have the cited passage", f.ID, f.Cite.Paper))
		case f.SameAs != "" && !strings.HasPrefix(f.SameAs, axis+"."):
			refused = append(refused, fmt.Sprintf("%s: its synonym %s is on another axis", f.ID, f.SameAs))
		default:
			passed = append(passed, f)
		}
	}
	return passed, refused
}
