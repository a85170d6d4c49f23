package compose

import (
	"cmp"
	"context"
	"errors"
	"net/url"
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

// client keeps a taxonomy that went to a server of the user's from going to OpenAI because a flag was left out.
// The stored address is never used, since a key would then go wherever a workspace from someone else says.
func (c *composer) client(name string) (*llm.Client, error) {
	client, err := llm.New(c.Endpoint, c.store.Memo("llm"), c.MaxCost)
	if err != nil {
		return nil, err
	}
	if _, priced := c.Endpoint.Prices[name]; c.MaxCost != nil && !priced {
		return nil, llm.NeedPrice(name)
	}
	if address, err := url.Parse(c.Endpoint.BaseURL); err == nil && address.Host != "" {
		c.authorship.Endpoint = address.Host
	} else if c.authorship.Endpoint != "" {
		client.Forbid(problem.Usage("the model of %s was served by %s", c.Workspace, c.authorship.Endpoint).
			Cure("name its endpoint with --base-url, OPENAI_BASE_URL or vera.yaml"))
	}
	return client, nil
}

// propose returns the model's scenarios that stand. What is wrong with the endpoint or the budget goes in the summary.
func (c *composer) propose(ctx context.Context, g *gate.Gate) ([]store.Scenario, error) {
	name := strings.TrimPrefix(c.authorship.Author, modelPrefix)
	client, err := c.client(name)
	if err != nil {
		return nil, err
	}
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
		err = m.note(author.Ask(ctx, c.Progress))
		m.Usage = client.Usage()
		c.summary.ModelCalls = m.Usage.Calls
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	r := author.Result()
	m.Funnel, m.Risks, m.FaultyReplies, m.Failures, m.Unanswered = r.Funnel, r.Risks, r.Faults, r.Failures, r.Unanswered
	return r.Kept, nil
}

// note takes in an error that the user can mend, and returns any other.
func (m *ModelSummary) note(err error) error {
	if errors.Is(err, llm.ErrBudget) {
		m.Stopped, m.Cure = err.Error(), "the same command goes on with the rest, and --max-cost is for each command anew"
		return nil
	}
	if _, known := errors.AsType[*problem.Error](err); known {
		_, m.Cure = problem.Explain(err)
		m.Stopped = err.Error()
		return nil
	}
	return err
}
