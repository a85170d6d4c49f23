package compose

import (
	"context"

	"vera/compose/internal/gate"
	"vera/internal/focus"
	"vera/internal/tree"
)

// Paper is one paper's leaves and attacks, as the taxonomy stage describes them.
type Paper = focus.Paper

// narrow has the summary count only the triples with a leaf of the paper's. All goals stay stored, since compile
// removes the cases of any that is gone.
func (c *composer) narrow(ctx context.Context) error {
	h, _, err := tree.Load(c.store)
	if err != nil {
		return err
	}
	funnel, err := gate.New(h.Tree.Leaves(), h.Tree.Merged()).Count(ctx, c.Paper.Touches)
	c.summary.Paper, c.summary.Funnel = c.Paper, Funnel(funnel)
	return err
}
