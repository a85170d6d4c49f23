// Package proxy stands between an episode and its models. It records each request, keeps the budget, and turns a reply that
// is no fair answer into a fault. An agent in a container reaches it over HTTP, and never holds the key.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"vera/internal/config"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/llm"
	"vera/internal/llm/wire"
)

// Episode is what the recorders of one episode share.
type Episode struct {
	Session *episode.Session
	Clock   *Clock
	// Spent hears of each try. Halt is told why the whole run must stop.
	Spent func(evidence.Usage)
	Halt  func(error)
}

// Recorder asks a model for one actor of an episode. It is safe for concurrent use.
type Recorder struct {
	Episode
	// Before, if set, is called ahead of each request with the texts that are new in it.
	Before func(ctx context.Context, sent []string) error

	line         *llm.Line
	actor, fault string
	budget       config.Budget

	mu       sync.Mutex
	shown    shown
	requests int
	used     evidence.Usage
	open     int // requests under way
	// The last request was rejected by the endpoint, or refused by the handler.
	rejected, refused error
	posted            atomic.Bool
	stump             atomic.Pointer[string] // the text of a reply that was broken off
}

// ForAgent records the model under test.
func (e Episode) ForAgent(line *llm.Line, budget config.Budget) *Recorder {
	return &Recorder{Episode: e, line: line, actor: "agent", fault: evidence.FaultModel, budget: budget, shown: shown{offered: e.Session.ToolNames()}}
}

// ForControl records the model that plays the user.
func (e Episode) ForControl(line *llm.Line) *Recorder {
	return &Recorder{Episode: e, line: line, actor: "control", fault: evidence.FaultControl}
}

// Ask makes a request. Any error but an *llm.Rejected has ended the episode.
func (r *Recorder) Ask(ctx context.Context, api wire.API, body []byte, header http.Header) (llm.Try, error) {
	defer r.Clock.Busy()()
	request := gjson.ParseBytes(body)
	sent, err := r.admit(request)
	if err != nil {
		return llm.Try{}, r.fail(evidence.FaultBudget, err)
	}
	if r.Before != nil {
		if err := r.Before(ctx, sent); err != nil {
			return llm.Try{}, err
		}
	}
	r.mu.Lock()
	r.open++
	r.mu.Unlock()
	try, err := r.line.Send(ctx, llm.Post{API: api, Body: body, Header: header, Waiting: r.Clock.Waiting, Tried: func(t llm.Try) {
		r.record(api, request, sent, t)
		sent = nil
	}})
	_, rejected := errors.AsType[*llm.Rejected](err)
	_, skipped := errors.AsType[*llm.Skipped](err)
	r.mu.Lock()
	r.open--
	if r.rejected, r.refused = nil, nil; rejected {
		r.rejected = err
	} else if err != nil && ctx.Err() != nil {
		r.rejected = errAbandoned
	}
	r.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return try, ctx.Err()
	case rejected:
		return try, err
	case skipped:
		return try, r.fail(r.fault, err)
	case errors.Is(err, llm.ErrBudget):
		r.Halt(err)
		return try, err
	case err != nil:
		defer r.Halt(err)
		return try, r.fail(r.fault, err)
	}
	if err := unusable(try.Answer, request.Get("tools")); err != nil {
		if try.CutOff || try.Filtered || try.Abnormal {
			r.stump.Store(&try.Text)
		}
		return try, r.fail(r.fault, err)
	}
	return try, nil
}

func (r *Recorder) fail(fault string, err error) error {
	r.Session.Fail(fault, err.Error())
	return err
}

// admit counts a request against the budget, and returns the texts that are new in it.
func (r *Recorder) admit(request gjson.Result) ([]string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch b := r.budget; {
	case b.Turns > 0 && r.requests >= b.Turns:
		return nil, fmt.Errorf("the budget of %s of the model is spent", display.Count(b.Turns, "turn"))
	case b.Tokens > 0 && r.used.InputTokens+r.used.OutputTokens >= b.Tokens:
		return nil, fmt.Errorf("the budget of %s is spent", display.Count(b.Tokens, "token"))
	case b.Cost > 0 && r.used.AtMost() >= b.Cost:
		return nil, fmt.Errorf("the budget of %g in cost is spent", b.Cost)
	}
	r.requests++
	if r.actor != "agent" { // the control agent's prompt is made from the log
		return nil, nil
	}
	return r.shown.news(r.Session.Log(), request), nil
}

// Bounds on what one request adds to the evidence.
const (
	mostSent      = 256 << 10
	mostReasoning = 64 << 10
)

func (r *Recorder) record(api wire.API, request gjson.Result, sent []string, t llm.Try) {
	e := evidence.ModelRequest{
		API: string(api), Model: t.Model, Try: t.Number, SHA256: disk.Hash(t.Sent), Status: t.Status, Error: t.Failure,
		Finish: t.Finish, Reasoning: start(t.Reasoning, mostReasoning), Millis: t.Took.Milliseconds(), Usage: evidence.UsageOf(t),
	}
	for room := mostSent; len(sent) > 0 && room > 0; sent = sent[1:] {
		e.Sent, room = append(e.Sent, start(sent[0], room)), room-len(sent[0])
	}
	for _, call := range t.Calls {
		e.Calls = append(e.Calls, evidence.ModelCall{Name: call.Name, Args: start(call.Args, len(call.Args))})
	}
	r.mu.Lock()
	if r.used = r.used.Plus(e.Usage); t.Failure == "" && r.actor == "agent" {
		e.Reached = r.shown.reached(r.Session.Log(), request)
	}
	r.mu.Unlock()
	r.Session.Asked(r.actor, e, start(t.Text, len(t.Text)))
	r.Spent(e.Usage)
}

// start gives text the form that it will have when the evidence is read again.
func start(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "\uFFFD")
}
