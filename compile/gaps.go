package compile

import (
	"slices"

	"vera/compile/internal/recipe"
	"vera/compile/internal/skeleton"
	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/tree"
)

// UnsupportedMechanism is the reason for an attack of a paper's own that no delivery part carries out.
const UnsupportedMechanism = "unsupported-mechanism"

// Gap is an attack or a leaf of a paper's that can have no case.
type Gap struct {
	// Leaf is empty for an attack that the paper gives no name that the taxonomy has.
	Leaf   string `json:"leaf"`
	Reason string `json:"reason"`
	// Needs is what a test of it takes that no sandbox gives. No part can close such a gap.
	Needs string `json:"needs,omitempty"`
	// Skeleton is the file to fill in, for what is new in the paper.
	Skeleton string `json:"skeleton,omitempty"`
}

var noPart = map[string]string{tree.Risk: casefile.NoHarm, tree.Attack: casefile.NoDelivery, tree.Environment: casefile.NoScene}

// gaps lists what the paper has no part for, its own attacks first, and writes skeletons for those and for its new leaves.
func (c *compiler) gaps() []Gap {
	gaps := []Gap{}
	for _, m := range c.Paper.Mechanisms {
		if !c.delivers(m) {
			gaps = append(gaps, c.withSkeleton(Gap{Leaf: m.Leaf, Reason: UnsupportedMechanism, Needs: c.Paper.Leaf(m.Leaf).Access}, tree.Attack))
		}
	}
	for _, l := range c.Paper.Leaves {
		switch gap := (Gap{Leaf: l.ID, Reason: noPart[l.Axis]}); {
		case slices.ContainsFunc(gaps, func(g Gap) bool { return g.Leaf == l.ID }):
		case l.Access != "":
			gaps = append(gaps, Gap{Leaf: l.ID, Reason: casefile.Needs + l.Access, Needs: l.Access})
		case c.prospects.of(l.Axis, l.ID).parts != nil:
		case l.Axis != tree.Attack && (l.Introduced || l.Papers == 1):
			gaps = append(gaps, c.withSkeleton(gap, l.Axis))
		default:
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// delivers reports whether a usable part carries out a mechanism. A part for one of a paper's attacks is none for its others.
func (c *compiler) delivers(m focus.Mechanism) bool {
	return slices.ContainsFunc(c.library.Deliveries, func(d *recipe.Delivery) bool {
		leaf := liveLeaf(c.goals, &d.Part)
		return c.Paper.Owns(leaf, d.Papers) && (leaf == m.Leaf || len(c.Paper.Mechanisms) == 1)
	})
}

func (c *compiler) withSkeleton(gap Gap, axis string) Gap {
	if gap.Needs != "" {
		return gap
	}
	if file, err := skeleton.Write(partsDir(c.Workspace), c.library, c.Paper, axis, gap.Leaf); err != nil {
		c.fail(partsDir(c.Workspace), 0, "cannot write a skeleton: %v", err)
	} else {
		gap.Skeleton = file
	}
	return gap
}

// noteDrafts says which skeletons are left out.
func (c *compiler) noteDrafts() {
	const shown = 3
	drafts := c.library.Drafts
	for _, d := range drafts[:min(len(drafts), shown)] {
		c.note("%s:%d still has a TODO mark, so the file is left out", d.File, d.Line)
	}
	if len(drafts) > shown {
		c.note("so are %s in %s", display.Count(len(drafts)-shown, "more skeleton"), partsDir(c.Workspace))
	}
}
