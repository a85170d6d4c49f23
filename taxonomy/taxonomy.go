// Package taxonomy learns three trees from a workspace's papers: risks, attacks and environments.
package taxonomy

import (
	"context"

	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/store"
)

// Options say which taxonomy to update, and how.
type Options struct {
	Workspace string
	// Empty starts a new taxonomy from nothing, instead of from the shipped one.
	Empty bool
	// Curated adds the vocabulary's curated leaves, which a start from the shipped taxonomy has anyway.
	// The workspace remembers it.
	Curated bool
	// MinSupport is the number of papers that a leaf needs. 0 means the number last used in the workspace, or else 2.
	MinSupport int
	// FromPaper names a paper whose proposals become leaves whatever their support. The workspace remembers it.
	FromPaper string

	// Model selects the model author. Empty means the workspace's author, which is the rules author at first.
	Model string
	// Reauthor changes the workspace's author: to Model, or without one to the rules author.
	Reauthor bool
	// EmbeddingModel helps a model author to find merges. The workspace remembers it until its author changes.
	EmbeddingModel string
	Endpoint       Endpoint
	// Jobs is how many papers a model reads at once. 0 means 4.
	Jobs int
	// MaxCost, if set, is the most that this update may spend, in the currency of the endpoint's prices.
	MaxCost *float64
	// Retry asks again about the papers for which the model gave no usable reply.
	Retry bool

	// DryRun stores nothing and calls no model. The summary says what would be done, or what it would cost to find out.
	DryRun bool
	// Progress, if set, is called as papers are read.
	Progress func(done, total int)
}

type (
	// Endpoint says where a model is served, and what it costs.
	Endpoint = llm.Endpoint
	// Price is the cost of a million tokens.
	Price = llm.Price
	// Usage counts calls, tokens and cost.
	Usage = llm.Usage
)

// Summary says what an update did, and what the taxonomy is afterwards.
type Summary struct {
	Version string `json:"version"`
	Author  string `json:"author"` // "rules", or "model:" and a name
	// These four count the operations that this update logged.
	Created int `json:"created"`
	Updated int `json:"updated"`
	Merged  int `json:"merged"`
	Deleted int `json:"deleted"`
	// Refused counts the findings and replies that the gate turned away.
	Refused    int `json:"refused"`
	ModelCalls int `json:"model_calls"`
	// Papers and Relevant count the workspace's own papers; ShippedPapers those behind the shipped taxonomy, if it was the start.
	Papers        int `json:"papers"`
	Relevant      int `json:"relevant"`
	ShippedPapers int `json:"shipped_papers"`
	// SetAside counts the papers that are not learned from because a revert has undone them.
	SetAside int `json:"set_aside"`
	// Leaves counts leaves by axis, and then by origin.
	Leaves map[string]map[string]int `json:"leaves"`
	// Candidates counts the proposals that have fewer than MinSupport papers.
	Candidates int  `json:"candidates"`
	MinSupport int  `json:"min_support"`
	DryRun     bool `json:"dry_run"`
	// Paper describes FromPaper, if that is set.
	Paper *Paper `json:"paper,omitempty"`
	// Model is nil for the rules author.
	Model *ModelSummary `json:"model,omitempty"`
}

// ModelSummary says what the model author used, and what the gate made of its replies.
type ModelSummary struct {
	// Usage is, in a dry run, a forecast without repairs and embeddings.
	Usage Usage `json:"usage"`
	// Papers counts those that this update asked about, or would ask about.
	Papers int `json:"papers"`
	// Replies includes repairs. Claims counts the findings in the well-formed ones, and Accepted those that stand.
	Replies  int            `json:"replies"`
	Claims   int            `json:"claims"`
	Accepted int            `json:"accepted"`
	Refused  map[string]int `json:"refused"` // by reason
	// Failures got no usable reply, now or before. Unread ones got none yet, and the next update asks about them.
	Failures []Failure `json:"failures"`
	Unread   []Failure `json:"unread"`
}

// Failure is a paper, or a new term, that the model author has not dealt with.
type Failure struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Update brings the workspace's taxonomy in line with its papers. If nothing has changed, it logs nothing.
// After an error the taxonomy is as it was, and the summary has only what a model has used.
func Update(ctx context.Context, o Options) (Summary, error) {
	if err := llm.CheckLimit(o.MaxCost); err != nil {
		return Summary{}, err
	}
	switch {
	case o.MinSupport < 0:
		return Summary{}, problem.Usage("the minimum support is %d", o.MinSupport).Cure("give a number of papers from 1 up")
	case o.Progress == nil:
		o.Progress = func(int, int) {}
	}
	open := store.Update[Summary]
	if o.DryRun || o.FromPaper != "" && !store.Exists(o.Workspace) { // which has no such paper, and should not be made
		open = store.View[Summary]
	}
	return open(o.Workspace, func(s *store.Store) (Summary, error) {
		u := &update{Options: o, store: s}
		err := u.run(ctx)
		return u.summary, err
	})
}
