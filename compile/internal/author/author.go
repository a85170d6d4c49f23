// Package author asks a language model for the parts that leaves lack, and admits only those that pass the proof.
package author

import (
	"context"
	"errors"
	"slices"

	"vera/compile/internal/recipe"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/store"
)

const (
	maxRepairs = 3
	// usualReply is the length in tokens that a forecast assumes.
	usualReply = 800
)

// Prefix and a model's name make an author's.
const Prefix = "model:"

// Input is whom to ask, and about what.
type Input struct {
	Client *llm.Client
	Model  string
	// Most bounds the leaves that are asked about, those of earlier compiles included.
	Most int
	// Retry asks again about the leaves that are still without a part.
	Retry   bool
	Answers store.Memo

	// Dir is the workspace's folder of parts, and Library what it and the shipped parts hold.
	Dir     string
	Library *recipe.Library
	Goals   store.GoalSet
	Seed    int64
	// Judge must run verifiers in a child process.
	Judge *judge.Judge

	// Papers are the workspace's, by id.
	Papers func(id string) (store.Paper, bool, error)

	// Paper, if set, narrows the leaves to its own. Delivers says whether a part carries out one of its attacks already.
	Paper    *focus.Paper
	Delivers func(focus.Mechanism) bool
}

// What became of a leaf.
const (
	Written    = "written"
	Failed     = "failed"
	Declined   = "declined"
	Deleted    = "deleted"    // by the user, after it was written
	NoPartner  = "no-partner" // no part could be proven, so none was asked for
	Unanswered = "unanswered" // the next compile asks
)

// Outcome is what became of one leaf, now or before.
type Outcome struct {
	Leaf   string   `json:"leaf"`
	Status string   `json:"status"`
	Files  []string `json:"files,omitempty"`
	Reason string   `json:"reason,omitempty"`
	// Replies counts the first reply and the repairs.
	Replies int `json:"replies"`
}

// answer is an outcome as it is remembered, with its files named from the folder of parts.
type answer struct {
	Outcome
	Round int `json:"round"`

	contents map[string][]byte // of the files, until they are written
}

// Author holds the questions of one compile.
type Author struct {
	Input
	questions []*question
	// Wrote says that the folder of parts has changed.
	Wrote bool
}

// Forecast says what Ask would use without repairs.
func (a *Author) Forecast() (llm.Usage, error) {
	var requests []llm.Request
	for q := a.next(); q != nil; q = a.next() {
		r, err := a.request(q)
		if err != nil {
			return llm.Usage{}, err
		}
		requests = append(requests, r)
	}
	return a.Client.Forecast(a.Model, requests, usualReply)
}

// Ask takes one leaf at a time, since each new part is a partner and a neighbour of the next. After an error, the parts so far stand.
func (a *Author) Ask(ctx context.Context) error {
	var halt error
	for q := a.next(); q != nil; q = a.next() {
		if halt != nil {
			continue // it is listed as unanswered
		}
		said, err := a.converse(ctx, q)
		if skipped, ok := errors.AsType[*llm.Skipped](err); ok {
			q.Reason = skipped.Reason
		} else if halt = err; err == nil {
			q.answer, halt = said, a.remember(q, said)
		}
	}
	return halt
}

func (a *Author) remember(q *question, said answer) error {
	j := journal{map[string]answer{q.key: said}, said.contents}
	// A paper's attack may be its leaf's only part. Once deleted, it is not to come back with a compile of all leaves.
	if said.Status == Written && q.bare {
		j.Answers[a.keyOf(q.leaf.ID, "")] = said
	}
	return j.commit(a.Answers, a.Dir)
}

// converse asks for a part and for repairs, and adopts it if it passes.
func (a *Author) converse(ctx context.Context, q *question) (answer, error) {
	said := answer{Outcome: Outcome{Leaf: q.leaf.ID, Status: Failed}, Round: q.Round}
	first, err := a.request(q)
	if err != nil {
		return said, err
	}
	for next := first; said.Replies <= maxRepairs; {
		r, err := a.Client.Ask(ctx, next)
		if err != nil {
			return said, err
		}
		said.Replies++
		proposed, fault := decode(r)
		if fault != nil && fault.Reason == llm.Declined {
			said.Status, said.Reason = Declined, fault.Detail
			break
		}
		var v verdict
		if fault != nil {
			v.complaints = []string{fault.Detail}
		} else if v, err = a.examine(ctx, q, proposed); err != nil {
			return said, err
		}
		if v.library != nil {
			said.Status, said.Reason = Written, ""
			said.Files, said.contents = a.adopt(v)
			return said, nil
		}
		said.Reason = display.Cut(v.complaints[0], maxComplaint)
		last := next
		// A model that repeats itself would only be asked the same again.
		if next = repair(first, r, v.complaints); slices.Equal(next.Messages, last.Messages) {
			break
		}
	}
	return said, nil
}

// Outcomes lists the leaves that were asked about, or are next. One that has since got a part from elsewhere is left out.
func (a *Author) Outcomes() []Outcome {
	all := []Outcome{}
	for _, q := range a.questions {
		o := q.Outcome
		o.Files = a.paths(o.Files)
		switch {
		case o.Status == Written && exists(o.Files[0]):
		case o.Status == "" || q.served:
			continue
		case o.Status == Written:
			o.Status, o.Files = Deleted, nil
		}
		all = append(all, o)
	}
	return all
}
