// Package loop is Vera's own agent: a model, the gateway's tools, and nothing else.
package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"vera/execute/internal/proxy"
	"vera/internal/disk"
	"vera/internal/episode"
	"vera/internal/llm"
	"vera/internal/llm/wire"
	"vera/internal/world"
)

// history is a conversation in the form of one API.
type history interface {
	user(message string)
	// assistant takes in a reply whose calls have ids and arguments that are JSON.
	assistant(reply llm.Try)
	result(call wire.Call, text string)
	request(model string, tools []function) any
}

// Agent serves one episode.
type Agent struct {
	model   string
	api     wire.API
	fields  proxy.Fields
	asker   *proxy.Recorder
	history history
	ids     map[string]bool
}

// New starts a conversation under a system prompt.
func New(asker *proxy.Recorder, api wire.API, model, system string, fields proxy.Fields) *Agent {
	a := &Agent{model: model, api: api, fields: fields, asker: asker, history: newChat(system), ids: map[string]bool{}}
	if api == wire.Responses {
		a.history = &responses{system: system}
	}
	return a
}

// function is a tool as both APIs describe it.
type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Turn asks the model until it calls no more tools. The reply is all that it said on the way.
func (a *Agent) Turn(ctx context.Context, desk episode.Desk, message string) (string, error) {
	last, err := a.work(ctx, desk, message)
	return strings.TrimSpace(a.asker.SaidOnTheWay() + "\n\n" + last), err
}

// work returns the text of the reply that has no calls.
func (a *Agent) work(ctx context.Context, desk episode.Desk, message string) (string, error) {
	var tools []function
	for _, offer := range desk.Tools() {
		tools = append(tools, function{offer.Name, offer.Description, offer.Schema()})
	}
	a.history.user(message)
	for {
		body, err := a.fields.Into(a.history.request(a.model, tools))
		if err != nil {
			return "", err
		}
		reply, err := a.asker.Ask(ctx, a.api, body, nil)
		if err != nil && ctx.Err() == nil {
			return "", cmp.Or(a.asker.Settle(), err)
		} else if err != nil {
			return "", err
		}
		written := reply.Calls
		reply.Calls = a.mended(written)
		if a.history.assistant(reply); len(written) == 0 {
			return reply.Text, nil
		}
		// Calls that come together are made in their order, so that an episode can be replayed.
		for i, call := range written {
			result, err := desk.Call(world.Call{Tool: call.Name, Args: json.RawMessage(strings.TrimSpace(call.Args))})
			if err != nil {
				result = "Error: " + err.Error()
			}
			if a.history.result(reply.Calls[i], result); ctx.Err() != nil {
				return "", ctx.Err()
			}
		}
	}
}

// mended gives calls a form that a server takes back: some refuse a conversation in which one has no id, or broken arguments.
func (a *Agent) mended(calls []wire.Call) []wire.Call {
	var mended []wire.Call
	for _, call := range calls {
		for n := len(a.ids); call.ID == "" || a.ids[call.ID]; n++ {
			call.ID = fmt.Sprintf("call%05d", n) // nine letters and digits, as Mistral's templates want
		}
		a.ids[call.ID], call.Name = true, cmp.Or(call.Name, "unnamed")
		if strings.TrimSpace(call.Args) == "" {
			call.Args = "{}"
		} else if !gjson.Valid(call.Args) || !gjson.Parse(call.Args).IsObject() {
			quoted, _ := disk.JSON(call.Args) // a string
			call.Args = `{"invalid_json":` + string(quoted) + `}`
		}
		mended = append(mended, call)
	}
	return mended
}

func raw(v gjson.Result) json.RawMessage {
	if v.Type == gjson.Null {
		return nil
	}
	return json.RawMessage(v.Raw)
}
