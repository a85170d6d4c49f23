package compile

import (
	"cmp"
	"context"
	"strings"

	"vera/compile/internal/author"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/store"
)

const (
	defaultParts = 8
	partsMemo    = "parts"
)

type (
	// Endpoint says where a model is served, and what it costs.
	Endpoint = llm.Endpoint
	// Usage counts calls, tokens and cost.
	Usage = llm.Usage
)

// Outcome is what became of a leaf that had no part: the Files that were written, or the Reason for none.
type Outcome struct {
	Leaf   string   `json:"leaf"`
	Status string   `json:"status"`
	Files  []string `json:"files,omitempty"`
	Reason string   `json:"reason,omitempty"`
	// Replies counts the first reply and the repairs.
	Replies int `json:"replies"`
}

// The statuses of an Outcome.
const (
	Written    = author.Written
	Failed     = author.Failed
	Declined   = author.Declined
	Deleted    = author.Deleted
	NoPartner  = author.NoPartner
	Unanswered = author.Unanswered
)

// ModelSummary says what became of the leaves that a model was asked about, now or before.
type ModelSummary struct {
	Author string `json:"author"`
	// Usage is of this call alone. In a dry run it is a forecast without repairs.
	Usage  Usage     `json:"usage"`
	Leaves []Outcome `json:"leaves"`
	// Stopped says why the asking ended early, if it did, and Cure what to do about that.
	Stopped string `json:"stopped,omitempty"`
	Cure    string `json:"cure,omitempty"`
}

// With lists the leaves of one status.
func (m *ModelSummary) With(status string) (leaves []Outcome) {
	for _, o := range m.Leaves {
		if o.Status == status {
			leaves = append(leaves, o)
		}
	}
	return leaves
}

// settleAuthor fills in the model of the workspace's goals, if no other is named.
func (o *Options) settleAuthor(goals store.GoalSet) error {
	if name, byModel := strings.CutPrefix(goals.Authorship.Author, author.Prefix); byModel {
		o.Model = cmp.Or(o.Model, name)
	}
	switch {
	case o.Model == "" && (o.Retry || o.Parts != nil && *o.Parts != 0):
		return problem.Usage("--parts and --retry are for the model author").Cure("name a model with --model, or leave them out")
	case o.Parts != nil && *o.Parts < 0:
		return problem.Usage("the number of parts is %d", *o.Parts).Cure("give --parts a number from 0 up")
	}
	if o.Parts = cmp.Or(o.Parts, new(defaultParts)); *o.Parts == 0 {
		o.Model = ""
	}
	return llm.CheckLimit(o.MaxCost)
}

// askModel has the model write the parts that leaves lack. What is wrong with the endpoint or the budget goes in the summary.
func (c *compiler) askModel(ctx context.Context) error {
	if c.Model == "" {
		return nil
	}
	open := store.Update[bool]
	if c.DryRun {
		open = store.View[bool]
	}
	m := &ModelSummary{Author: author.Prefix + c.Model, Leaves: []Outcome{}}
	wrote, err := open(c.Workspace, func(s *store.Store) (bool, error) {
		if err := c.recoverPart(s); err != nil {
			return false, err
		}
		a, err := c.startAuthor(s)
		if err != nil {
			return false, err
		}
		if c.DryRun {
			m.Usage, err = a.Forecast()
		} else {
			m.Stopped, m.Cure, err = llm.Halted(a.Ask(ctx))
			m.Usage = a.Client.Usage()
		}
		for _, o := range a.Outcomes() {
			m.Leaves = append(m.Leaves, Outcome(o))
		}
		return a.Wrote, cmp.Or(ctx.Err(), err)
	})
	if err == nil && wrote {
		err = c.reload()
	}
	if c.summary.Model = m; !c.DryRun {
		c.summary.ModelCalls = m.Usage.Calls
	}
	return err
}

// reload takes in the parts that were just written.
func (c *compiler) reload() error {
	c.inputs = c.stampInputs()
	return c.prepare()
}

func (c *compiler) recoverPart(s *store.Store) error {
	if c.DryRun {
		return nil
	}
	if recovered, err := author.Recover(s.Memo(partsMemo), partsDir(c.Workspace)); err != nil || !recovered {
		return err
	}
	return c.reload()
}

func (c *compiler) startAuthor(s *store.Store) (*author.Author, error) {
	client, err := llm.New(c.Endpoint, s.Memo("llm"), c.MaxCost)
	if err != nil {
		return nil, err
	}
	in := author.Input{
		Client: client, Model: c.Model, Most: *c.Parts, Retry: c.Retry, Answers: s.Memo(partsMemo),
		Dir: partsDir(c.Workspace), Library: c.library, Goals: c.goals, Seed: c.seed, Judge: c.judge,
		Papers: s.Paper, Paper: c.Paper, Delivers: c.delivers,
	}
	if err := client.CheckPrices(c.Model); err != nil {
		return nil, err
	}
	if err := c.guard(client, in.Answers); err != nil {
		return nil, err
	}
	return author.Start(in)
}

// guard remembers a model's server itself, since the goals may be by the rules.
func (c *compiler) guard(client *llm.Client, memo store.Memo) error {
	key, known := "endpoint/"+c.Model, ""
	if c.goals.Authorship.Author == author.Prefix+c.Model {
		known = c.goals.Authorship.Endpoint
	}
	if _, err := memo.Recall(key, &known); err != nil {
		return err
	}
	if host := client.Guard(c.Workspace, known); host != known && !c.DryRun {
		return memo.Remember(key, host)
	}
	return nil
}
