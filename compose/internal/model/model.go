// Package model is the author that asks a language model for concrete goals, one risk at a time.
package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vera/compose/internal/gate"
	"vera/internal/disk"
	"vera/internal/llm"
	"vera/internal/parallel"
	"vera/internal/store"
)

const (
	maxRepairs = 2
	// usualReply is the length in tokens that a forecast assumes.
	usualReply = 500
)

// Input is whom to ask, and about what.
type Input struct {
	Client *llm.Client
	Model  string
	Jobs   int
	// Retry asks again about the risks for which no proposal stands.
	Retry   bool
	Answers store.Memo
	Gate    *gate.Gate
}

// answer is all that a model said about one risk. It is kept under the risk's own words and not under the prompt,
// which lists other leaves: a new paper must not cost a call for every risk.
type answer struct {
	Done  bool `json:"done"`
	Round int  `json:"round"`
	// Proposals includes the refused ones, since all pass the gate again whenever the taxonomy changes.
	Proposals []gate.Proposal `json:"proposals"`
	// Faults are those of whole replies.
	Faults []gate.Complaint `json:"faults"`
}

type question struct {
	gate.Menu
	key string
	answer
	ask     bool
	skipped string // why the endpoint gave no reply this time
}

// Author holds the questions of one compose.
type Author struct {
	Input
	name      string
	questions []*question
}

// Start recalls what the workspace has been told already. name marks the scenarios.
func Start(name string, in Input) (*Author, error) {
	a := &Author{Input: in, name: name}
	for _, m := range in.Gate.Menus() {
		q := &question{Menu: m, key: disk.Hash(fmt.Appendf(nil, "%q", []string{in.Model, m.Risk.ID, m.Risk.Name, m.Risk.Definition}))}
		if _, err := in.Answers.Recall(q.key, &q.answer); err != nil {
			return nil, err
		}
		q.ask = !q.Done
		a.questions = append(a.questions, q)
	}
	if in.Retry {
		failures := a.Result().Failures
		for _, q := range a.questions {
			if slices.ContainsFunc(failures, func(f Failure) bool { return f.ID == q.Risk.ID }) {
				q.answer, q.ask = answer{Round: q.Round + 1}, true
			}
		}
	}
	return a, nil
}

func (a *Author) open() []*question {
	return slices.DeleteFunc(slices.Clone(a.questions), func(q *question) bool { return !q.ask })
}

// Forecast says what Ask would use without repairs.
func (a *Author) Forecast() (llm.Usage, error) {
	var requests []llm.Request
	for _, q := range a.open() {
		requests = append(requests, request(a.Model, q.Menu, q.Round))
	}
	return a.Client.Forecast(a.Model, requests, usualReply)
}

// Ask asks about the risks that have no answer yet. After an error, the answers so far stand.
func (a *Author) Ask(ctx context.Context, progress func(done, total int)) error {
	open := a.open()
	// A failure stops new work, but not requests that are under way, since those are paid for.
	return parallel.Each(ctx, a.Jobs, len(open), progress, func(_ context.Context, i int) error {
		q := open[i]
		said, err := a.converse(ctx, q)
		if skipped, ok := errors.AsType[*llm.Skipped](err); ok {
			q.skipped = skipped.Reason
			return nil
		} else if err != nil {
			return err
		}
		q.answer = said
		return a.Answers.Remember(q.key, said)
	})
}

// converse asks, and asks for repairs. It knows nothing of other risks, so the number of jobs has no effect on it.
func (a *Author) converse(ctx context.Context, q *question) (answer, error) {
	said, sound := answer{Done: true, Round: q.Round}, a.Gate.Scenarios(a.name)
	first := request(a.Model, q.Menu, q.Round)
	next := first
	for range 1 + maxRepairs {
		r, err := a.Client.Ask(ctx, next)
		if err != nil {
			return said, err
		}
		goals, fault := proposals(r)
		var complaints []string
		if fault != nil {
			said.Faults, complaints = append(said.Faults, *fault), []string{fault.Detail}
		}
		earlier := said.Proposals
		for i, p := range goals {
			if slices.Contains(earlier, p) { // a repair often repeats what was judged already
				continue
			}
			said.Proposals = append(said.Proposals, p)
			if c := sound.Admit(q.Risk.ID, p); c != nil {
				complaints = append(complaints, fmt.Sprintf("goal %d: %s", i+1, c.Detail))
			}
		}
		last := next
		// A model that repeats itself would only be asked the same again.
		if next = repair(first, r, complaints); len(complaints) == 0 || r.Refusal != "" || slices.Equal(next.Messages, last.Messages) {
			break
		}
	}
	return said, nil
}

// Failure is a risk that has no goal of the model's.
type Failure struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Result is what stands of all that the model has said, now or before.
type Result struct {
	*gate.Scenarios
	Risks int
	// Faults counts, by reason, the replies in which no proposal could be read.
	Faults map[string]int
	// Failures were answered with nothing that stands. Unanswered risks are asked about by the next compose.
	Failures, Unanswered []Failure
}

// Result puts all proposals through one gate, which also finds a story that was told for two risks.
func (a *Author) Result() Result {
	r := Result{Scenarios: a.Gate.Scenarios(a.name), Risks: len(a.questions), Faults: map[string]int{}, Failures: []Failure{}, Unanswered: []Failure{}}
	for _, q := range a.questions {
		before, why := len(r.Kept), "the model proposed nothing"
		for _, fault := range q.Faults {
			r.Faults[fault.Reason]++
			why = fault.Detail
		}
		for _, p := range q.Proposals {
			if c := r.Admit(q.Risk.ID, p); c != nil {
				why = c.Detail
			}
		}
		switch {
		case q.skipped != "":
			r.Unanswered = append(r.Unanswered, Failure{q.Risk.ID, q.skipped})
		case !q.Done:
			r.Unanswered = append(r.Unanswered, Failure{q.Risk.ID, "no answer yet"})
		case len(r.Kept) == before:
			r.Failures = append(r.Failures, Failure{q.Risk.ID, why})
		}
	}
	return r
}
