// Package compose crosses the taxonomy's leaves into goals, and keeps those that make sense and differ.
// A model author adds scenarios, which make some of those goals concrete.
package compose

import (
	"context"

	"vera/compose/internal/gate"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

// Options say where to compose, and with which author.
type Options struct {
	Workspace string
	// Paper, if set, narrows the summary's funnel to the triples with a leaf of that paper's.
	Paper *Paper

	// Model selects the model author. Empty means the author of the workspace's goals, at first that of its taxonomy.
	Model string
	// Reauthor changes the author of the goals: to Model, or without one to the rules author.
	Reauthor bool
	Endpoint Endpoint
	// Jobs is how many risks a model is asked about at once. 0 means 4.
	Jobs int
	// MaxCost, if set, is the most that this call may spend, in the currency of the endpoint's prices.
	MaxCost *float64
	// Retry asks again about the risks for which the model gave nothing usable.
	Retry bool

	// DryRun stores nothing and calls no model.
	DryRun bool
	// Progress, if set, is called as the model answers, or without one as candidates are judged.
	Progress func(done, total int)
}

type (
	// Endpoint says where a model is served, and what it costs.
	Endpoint = llm.Endpoint
	// Usage counts calls, tokens and cost.
	Usage = llm.Usage
)

// Funnel counts goals. Candidates is Kept plus all of Rejected, which is by reason.
type Funnel struct {
	Candidates int            `json:"candidates"`
	Kept       int            `json:"kept"`
	Rejected   map[string]int `json:"rejected"`
}

// Failure is a risk that has no goal of the model's.
type Failure struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Summary counts the goals. Its funnel is of the triples of leaves, and is the same with any author.
type Summary struct {
	Taxonomy string `json:"taxonomy"` // the version that the goals came from
	Funnel
	Author     string `json:"author"` // "rules", or "model:" and a name
	ModelCalls int    `json:"model_calls"`
	DryRun     bool   `json:"dry_run"`
	Paper      *Paper `json:"paper,omitempty"`
	// Model is nil for the rules author.
	Model *ModelSummary `json:"model,omitempty"`
}

// ModelSummary says what the gate made of all that the model has proposed, now or before.
type ModelSummary struct {
	Funnel
	// Usage is of this call alone. In a dry run it is a forecast without repairs.
	Usage Usage `json:"usage"`
	// Risks counts those that the model is asked about.
	Risks int `json:"risks"`
	// FaultyReplies counts, by reason, the replies in which no proposal could be read.
	FaultyReplies map[string]int `json:"faulty_replies"`
	// Failures were answered with nothing usable. Unanswered risks are asked about by the next call.
	Failures   []Failure `json:"failures"`
	Unanswered []Failure `json:"unanswered"`
	// Stopped says why the asking ended early, if it did, and Cure what to do about that.
	Stopped string `json:"stopped,omitempty"`
	Cure    string `json:"cure,omitempty"`
}

// Run replaces the workspace's goals with those of its present taxonomy. A model that fails is no error: the summary
// says so, and the other goals stand. After an error the summary has only what a model has used.
func Run(ctx context.Context, o Options) (Summary, error) {
	if err := llm.CheckLimit(o.MaxCost); err != nil {
		return Summary{}, err
	}
	if o.Jobs < 0 {
		return Summary{}, problem.Usage("the number of jobs is %d", o.Jobs).Cure("give a number from 1 up")
	}
	open := store.Update[Summary]
	if o.DryRun || !store.Exists(o.Workspace) {
		open = store.View[Summary]
	}
	return open(o.Workspace, func(s *store.Store) (Summary, error) {
		c := &composer{Options: o, store: s}
		err := c.run(ctx)
		if err == nil && o.Paper != nil {
			err = c.narrow(ctx)
		}
		return c.summary, err
	})
}

type composer struct {
	Options
	store      *store.Store
	authorship store.Authorship
	summary    Summary
}

func (c *composer) run(ctx context.Context) error {
	head, found, err := c.store.Head()
	if err != nil {
		return err
	}
	if !found {
		return problem.Failed("the workspace %s has no taxonomy yet", c.Workspace).Cure("run `vera taxonomy update`")
	}
	last, _, err := c.store.Composition()
	if err != nil {
		return err
	}
	version := head.Current()
	if err := c.settle(last.Authorship, version.Settings); err != nil {
		return err
	}
	c.summary = Summary{Taxonomy: version.Hash, Author: c.authorship.Author, DryRun: c.DryRun}
	crossed := last.Taxonomy == version.Hash && last.Gate == gate.Edition
	if crossed {
		c.summary.Funnel = Funnel{Candidates: last.Candidates, Kept: last.Kept, Rejected: last.Rejected}
		if c.authorship == last.Authorship && c.authorship.Author == rules {
			return nil
		}
	}
	return c.compose(ctx, last, crossed)
}

// compose crosses the leaves unless the last composition has done so, and adds the model's scenarios.
func (c *composer) compose(ctx context.Context, next store.Composition, crossed bool) error {
	h, _, err := tree.Load(c.store)
	if err != nil {
		return err
	}
	entries, merged := h.Tree.Leaves(), h.Tree.Merged()
	g, progress := gate.New(entries, merged), c.Progress
	next.Scenarios = nil
	if c.authorship.Author != rules {
		if next.Scenarios, err = c.propose(ctx, g); err != nil {
			return err
		}
		progress = nil
	}
	next.Authorship = c.authorship
	if crossed && c.DryRun {
		return nil
	} else if crossed {
		return c.store.PutComposition(next)
	}
	goals, funnel, err := g.Cross(ctx, progress)
	if c.summary.Funnel = Funnel(funnel); err != nil || c.DryRun {
		return err
	}
	next.Taxonomy, next.Gate, next.Merged = c.summary.Taxonomy, gate.Edition, merged
	next.Candidates, next.Kept, next.Rejected = funnel.Candidates, funnel.Kept, funnel.Rejected
	leaves := make([]store.Leaf, len(entries))
	for i, e := range entries {
		leaves[i] = store.Leaf{ID: e.ID, Axis: e.Axis, Name: e.Name, Origin: e.Origin, Group: e.Top, Definition: e.Definition, Access: e.Access, Citations: e.Citations}
	}
	return c.store.PutGoals(next, leaves, goals)
}
