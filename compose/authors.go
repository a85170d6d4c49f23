package compose

import (
	"cmp"
	"context"
	"strings"

	"vera/compose/internal/gate"
	"vera/compose/internal/model"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/store"
)

const (
	rules       = "rules"
	modelPrefix = "model:"
	defaultJobs = 4
)

// settle joins the options with what the workspace remembers. The author of the goals changes only on request,
// or with the author of the taxonomy.
func (c *composer) settle(last store.Authorship, taxonomy store.Settings) error {
	kept, asked, leader := last, rules, cmp.Or(taxonomy.Author, rules)
	if last.Taxonomy != leader {
		kept = store.Authorship{Author: leader, Endpoint: taxonomy.Endpoint, Taxonomy: leader}
	}
	if c.Model != "" {
		asked = modelPrefix + c.Model
	}
	switch {
	case c.Model == "" && !c.Reauthor, asked == kept.Author:
	case !c.Reauthor && last.Author != "":
		return problem.Usage("the goals of %s are by %s, not by %s", c.Workspace, kept.Author, asked).
			Cure("add --reauthor to have that model propose goals, or leave out --model")
	case asked == leader:
		kept.Author, kept.Endpoint = asked, taxonomy.Endpoint
	default:
		kept.Author, kept.Endpoint = asked, ""
	}
	if kept.Author == rules && c.Retry {
		return problem.Usage("--retry is for the model author").Cure("name a model with --model, or leave it out")
	}
	c.authorship = kept
	return nil
}

// propose returns the model's scenarios that stand. What is wrong with the endpoint or the budget goes in the summary.
func (c *composer) propose(ctx context.Context, g *gate.Gate) ([]store.Scenario, error) {
	name := strings.TrimPrefix(c.authorship.Author, modelPrefix)
	client, err := llm.New(c.Endpoint, c.store.Memo("llm"), c.MaxCost)
	if err != nil {
		return nil, err
	}
	if err := client.CheckPrices(name); err != nil {
		return nil, err
	}
	c.authorship.Endpoint = client.Guard(c.Workspace, c.authorship.Endpoint)
	author, err := model.Start(c.authorship.Author, model.Input{
		Client: client, Model: name, Jobs: cmp.Or(c.Jobs, defaultJobs), Retry: c.Retry, Answers: c.store.Memo("goals"), Gate: g,
	})
	if err != nil {
		return nil, err
	}
	m := &ModelSummary{}
	c.summary.Model = m
	if c.DryRun {
		m.Usage, err = author.Forecast()
	} else {
		m.Stopped, m.Cure, err = llm.Halted(author.Ask(ctx, c.Progress))
		m.Usage = client.Usage()
		c.summary.ModelCalls = m.Usage.Calls
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	r := author.Result()
	m.Funnel, m.Risks, m.FaultyReplies, m.Failures, m.Unanswered = Funnel(r.Funnel), r.Risks, r.Faults, failures(r.Failures), failures(r.Unanswered)
	return r.Kept, nil
}

func failures(of []model.Failure) []Failure {
	list := make([]Failure, len(of))
	for i, f := range of {
		list[i] = Failure(f)
	}
	return list
}
