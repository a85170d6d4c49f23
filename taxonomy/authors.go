package taxonomy

import (
	"cmp"
	"context"
	"strings"

	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/model"
	"vera/taxonomy/internal/rules"
)

const (
	defaultMinSupport = 2
	defaultJobs       = 4
	modelPrefix       = "model:"
)

// settle joins the options with what the workspace remembers. The author never changes unasked.
func (u *update) settle() error {
	s, asked := u.history.Head.Current().Settings, rules.Name
	if u.Model != "" {
		asked = modelPrefix + u.Model
	}
	switch {
	case s.Author == "" || u.Reauthor:
		s = store.Settings{MinSupport: s.MinSupport, Waived: s.Waived, Author: asked}
	case u.Model != "" && s.Author != asked:
		return problem.Usage("the taxonomy of %s is by %s, not by %s", u.Workspace, s.Author, asked).
			Cure("add --reauthor to have that model read all papers again, or leave out --model")
	}
	if s.Author == rules.Name && (u.EmbeddingModel != "" || u.Retry) {
		return problem.Usage("--embedding-model and --retry are for the model author").Cure("name a model with --model, or leave them out")
	}
	s.MinSupport = cmp.Or(u.MinSupport, s.MinSupport, defaultMinSupport)
	s.EmbeddingModel = cmp.Or(u.EmbeddingModel, s.EmbeddingModel)
	u.settings = s
	return nil
}

func (u *update) readByRules(ctx context.Context) ([]store.Finding, error) {
	memo := u.store.Memo("digest")
	in := rules.Input{Reader: u.reader, Own: ownTerms(u.history.Tree), Shipped: u.released, Papers: u.relevant, Waived: u.waived, Progress: u.Progress}
	var err error
	if in.Digests, err = store.RecallAll[rules.Digest](memo); err != nil {
		return nil, err
	}
	findings, changed, err := rules.Read(ctx, in)
	if err != nil || u.DryRun {
		return findings, err
	}
	changes := map[string]any{}
	for _, d := range in.Digests {
		if u.papers[d.Paper].ID == "" {
			changes[d.Paper] = nil
		}
	}
	for _, d := range changed {
		changes[d.Paper] = d
	}
	return findings, memo.RememberAll(changes)
}

func ownTerms(t *tree.Tree) []rules.Own {
	var own []rules.Own
	for _, id := range t.IDs() {
		if n := t.Node(id); n.Pinned && !n.Group {
			own = append(own, rules.Own{ID: id, Phrases: t.Names(id)})
		}
	}
	return own
}

func (u *update) readByModel(ctx context.Context) ([]store.Finding, error) {
	client, err := llm.New(u.Endpoint, u.store.Memo("llm"), u.MaxCost)
	if err != nil {
		return nil, err
	}
	in := model.Input{
		Client: client, Model: strings.TrimPrefix(u.settings.Author, modelPrefix), EmbeddingModel: u.settings.EmbeddingModel,
		Jobs: cmp.Or(u.Jobs, defaultJobs), Retry: u.Retry, Readings: u.store.Memo("reading"),
		Reader: u.reader, Tree: u.history.Tree, Shipped: u.shipped, Papers: u.relevant, Progress: u.Progress,
	}
	if err := client.CheckPrices(in.Model, in.EmbeddingModel); err != nil {
		return nil, err
	}
	u.settings.Endpoint = client.Guard(u.Workspace, u.settings.Endpoint)
	m := &ModelSummary{Refused: map[string]int{}, Failures: []Failure{}, Unread: []Failure{}}
	u.summary.Model = m
	if u.DryRun {
		if m.Papers, m.Usage, err = model.Forecast(in); err != nil || m.Papers+m.Usage.Calls > 0 {
			return nil, err
		}
		return model.Stored(in)
	}
	r, err := model.Read(ctx, in)
	u.count(r, client.Usage())
	return r.Findings, cmp.Or(err, u.checkHandover(r))
}

// checkHandover keeps the old author until the new one has read every paper, and made something of one.
func (u *update) checkHandover(r model.Result) error {
	switch was := u.history.Head.Current().Author; {
	case was == "" || was == u.settings.Author:
	case len(r.Unread) > 0:
		return problem.Failed("the model has not read %s (%s), so the taxonomy is still by %s", display.Count(len(r.Unread), "paper"), r.Unread[0].Reason, was).
			Cure("run the same command again; what it has read is kept")
	case len(u.relevant) > 0 && len(r.Findings) == 0:
		return problem.Failed("the model made no usable finding in %s, so the taxonomy is still by %s", display.Count(len(u.relevant), "paper"), was).
			Cure("try another model, or ask again with --retry")
	}
	return nil
}

func (u *update) count(r model.Result, usage Usage) {
	m := u.summary.Model
	m.Usage, u.summary.ModelCalls = usage, usage.Calls
	m.Papers, m.Replies, m.Claims, m.Accepted = r.Asked, r.Tally.Replies, r.Tally.Claims, r.Tally.Accepted
	for reason, n := range r.Tally.Refused {
		m.Refused[reason] = n
		u.summary.Refused += n
	}
	for _, f := range r.Failures {
		m.Failures = append(m.Failures, Failure(f))
	}
	for _, f := range r.Unread {
		m.Unread = append(m.Unread, Failure(f))
	}
}
