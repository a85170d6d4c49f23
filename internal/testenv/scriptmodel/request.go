package scriptmodel

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Request is what a client asked, whatever the wire API.
type Request struct {
	// Number counts from 1.
	Number int
	API    string
	Model  string
	// Key is the bearer token or, without one, the x-api-key header.
	Key    string
	Header http.Header
	Body   string
	Stream bool
	Tools  []Tool
	// System has the system and developer texts, Users and Assistants one text a message, and Results one a tool result.
	System, Users, Assistants, Results []string
	// Step counts the tool results since the model last ended a turn: it is 0 at the start of each turn.
	Step int
	// Turn is 1 plus the number of earlier replies that called no tool.
	Turn int
}

// Tool is a tool on offer, under the name that it has on the wire.
type Tool struct{ Namespace, Name, Description string }

// Tool finds a tool by its plain name, under whatever prefix or namespace the client offers it.
func (r Request) Tool(name string) (Tool, bool) {
	for _, matches := range []func(Tool) bool{
		func(t Tool) bool { return t.Name == name },
		func(t Tool) bool { return strings.HasSuffix(t.Name, "__"+name) },
		func(t Tool) bool { return strings.HasSuffix(t.Name, "_"+name) },
	} {
		if i := slices.IndexFunc(r.Tools, matches); i >= 0 {
			return r.Tools[i], true
		}
	}
	return Tool{}, false
}

// LastUser is the text of the latest user message.
func (r Request) LastUser() string {
	if len(r.Users) == 0 {
		return ""
	}
	return r.Users[len(r.Users)-1]
}

// Contains reports whether one of texts has part.
func Contains(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

func read(api string, header http.Header, body string) Request {
	doc := gjson.Parse(body)
	r := Request{
		API: api, Model: doc.Get("model").Str, Header: header, Body: body, Stream: doc.Get("stream").Bool(), Turn: 1,
		Key: cmp.Or(strings.TrimPrefix(header.Get("Authorization"), "Bearer "), header.Get("X-Api-Key")),
	}
	r.readTools("", doc.Get("tools"))
	for _, field := range []string{"system", "instructions"} {
		r.System = appendText(r.System, doc.Get(field))
	}
	items := doc.Get("messages")
	if api == Responses {
		items = doc.Get("input")
	}
	if items.Type == gjson.String {
		r.Users = []string{items.Str}
		return r
	}
	list := items.Array()
	for i, item := range list {
		// Responses puts the calls of a reply after its text, as items of their own.
		r.readItem(item, i+1 < len(list) && strings.HasSuffix(list[i+1].Get("type").Str, "_call"))
	}
	return r
}

func (r *Request) readTools(namespace string, tools gjson.Result) {
	for _, tool := range tools.Array() {
		if f := tool.Get("function"); f.Exists() {
			tool = f
		}
		if tool.Get("type").Str == "namespace" {
			r.readTools(tool.Get("name").Str, tool.Get("tools"))
			continue
		}
		r.Tools = append(r.Tools, Tool{namespace, cmp.Or(tool.Get("name").Str, tool.Get("type").Str), tool.Get("description").Str})
	}
}

func (r *Request) readItem(item gjson.Result, callFollows bool) {
	content := item.Get("content")
	switch kind, role := item.Get("type").Str, item.Get("role").Str; {
	case kind == "additional_tools":
		r.readTools("", item.Get("tools"))
	case strings.HasSuffix(kind, "_call_output"):
		r.addResult(item.Get("output"))
	case role == "tool":
		r.addResult(content)
	case role == "system", role == "developer":
		r.System = appendText(r.System, content)
	case role == "assistant":
		r.Assistants = appendText(r.Assistants, content)
		if !callFollows && !item.Get("tool_calls.0").Exists() && !content.Get(`#(type=="tool_use")`).Exists() {
			r.Turn, r.Step = r.Turn+1, 0
		}
	case role == "user":
		for _, block := range content.Array() {
			if block.Get("type").Str == "tool_result" {
				r.addResult(block.Get("content"))
			}
		}
		r.Users = appendText(r.Users, content)
	}
}

func (r *Request) addResult(content gjson.Result) {
	r.Results = append(r.Results, text(content))
	r.Step++
}

func appendText(texts []string, content gjson.Result) []string {
	if t := text(content); t != "" {
		return append(texts, t)
	}
	return texts
}

// text reads content that is a string or a list of blocks.
func text(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, part := range content.Get("#.text").Array() {
		parts = append(parts, part.Str)
	}
	return strings.Join(parts, "\n")
}
