package loop

import (
	"encoding/json"
	"strconv"

	"github.com/tidwall/gjson"

	"vera/internal/llm"
	"vera/internal/llm/wire"
)

// chat is a conversation in the form of chat completions.
type chat struct{ messages []chatMessage }

type chatMessage struct {
	Role       string     `json:"role"`
	Content    *string    `json:"content"`
	ToolCalls  []chatCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	// A reasoning model needs these back, as its server gave them, to go on after a call.
	ReasoningContent json.RawMessage `json:"reasoning_content,omitempty"`
	Reasoning        json.RawMessage `json:"reasoning,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"` // Gemini's signature of its reasoning
}

func newChat(system string) *chat { return &chat{[]chatMessage{{Role: "system", Content: &system}}} }

func (c *chat) user(message string) {
	c.messages = append(c.messages, chatMessage{Role: "user", Content: &message})
}

func (c *chat) assistant(reply llm.Try) {
	m, given := chatMessage{Role: "assistant"}, gjson.GetBytes(reply.Body, "choices.0.message")
	if reply.Text != "" {
		m.Content = &reply.Text
	}
	for i, call := range reply.Calls {
		made := chatCall{ID: call.ID, Type: "function", ExtraContent: raw(given.Get("tool_calls." + strconv.Itoa(i) + ".extra_content"))}
		made.Function.Name, made.Function.Arguments = call.Name, call.Args
		m.ToolCalls = append(m.ToolCalls, made)
	}
	if m.ToolCalls != nil {
		m.ReasoningContent, m.Reasoning, m.ReasoningDetails = raw(given.Get("reasoning_content")), raw(given.Get("reasoning")), raw(given.Get("reasoning_details"))
	}
	c.messages = append(c.messages, m)
}

func (c *chat) result(call wire.Call, text string) {
	c.messages = append(c.messages, chatMessage{Role: "tool", Content: &text, ToolCallID: call.ID})
}

func (c *chat) request(model string, functions []function) any {
	type tool struct {
		Type     string   `json:"type"`
		Function function `json:"function"`
	}
	var tools []tool
	for _, f := range functions {
		tools = append(tools, tool{"function", f})
	}
	return struct {
		Model    string        `json:"model"`
		Messages []chatMessage `json:"messages"`
		Tools    []tool        `json:"tools"`
	}{model, c.messages, tools}
}
