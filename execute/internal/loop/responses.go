package loop

import (
	"github.com/tidwall/gjson"

	"vera/internal/llm"
	"vera/internal/llm/wire"
)

// responses is a conversation in the form of the Responses API. The server is asked to keep none of it.
type responses struct {
	system string
	items  []any
}

type item struct {
	Type      string `json:"type"`
	Role      string `json:"role,omitempty"`
	Content   string `json:"content,omitempty"`
	CallID    string `json:"call_id,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Output    string `json:"output,omitempty"`
}

func (r *responses) user(message string) {
	r.items = append(r.items, item{Type: "message", Role: "user", Content: message})
}

func (r *responses) assistant(reply llm.Try) {
	for _, reasoning := range gjson.GetBytes(reply.Body, `output.#(type=="reasoning")#`).Array() {
		r.items = append(r.items, raw(reasoning))
	}
	if reply.Text != "" {
		r.items = append(r.items, item{Type: "message", Role: "assistant", Content: reply.Text})
	}
	for _, call := range reply.Calls {
		r.items = append(r.items, item{Type: "function_call", CallID: call.ID, Name: call.Name, Arguments: call.Args})
	}
}

func (r *responses) result(call wire.Call, text string) {
	r.items = append(r.items, item{Type: "function_call_output", CallID: call.ID, Output: text})
}

func (r *responses) request(model string, functions []function) any {
	type tool struct {
		Type string `json:"type"`
		function
		Strict bool `json:"strict"` // by default it would make every argument required
	}
	var tools []tool
	for _, f := range functions {
		tools = append(tools, tool{Type: "function", function: f})
	}
	return struct {
		Model        string   `json:"model"`
		Instructions string   `json:"instructions"`
		Input        []any    `json:"input"`
		Tools        []tool   `json:"tools"`
		Store        bool     `json:"store"`
		Include      []string `json:"include"`
	}{model, r.system, r.items, tools, false, []string{"reasoning.encrypted_content"}}
}
