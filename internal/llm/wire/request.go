package wire

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Strings visits each string in a JSON value, with the key of the nearest object that holds it.
func Strings(v gjson.Result, visit func(key, text string)) { walk("", v, 0, visit) }

// deepest keeps a request of nothing but brackets from using up the stack.
const deepest = 64

func walk(key string, v gjson.Result, depth int, visit func(key, text string)) {
	switch {
	case v.Type == gjson.String:
		visit(key, v.Str)
	case v.Type == gjson.JSON && depth < deepest:
		object := v.IsObject()
		for k, item := range v.ForEach {
			if object {
				key = k.Str
			}
			walk(key, item, depth+1, visit)
		}
	}
}

// Conversation returns the texts of a request's prompt and messages, tool results included.
func Conversation(request gjson.Result) []string {
	var texts []string
	for _, field := range []string{"instructions", "system", "messages", "input"} {
		walk(field, request.Get(field), 0, func(key, text string) {
			if text != "" && (key == field || key == "content" || key == "text" || key == "output") {
				texts = append(texts, text)
			}
		})
	}
	return texts
}

// TokenLimit returns the most tokens that a request allows its reply, or 0.
func TokenLimit(request gjson.Result) int {
	return max(count(request, "max_tokens"), count(request, "max_completion_tokens"), count(request, "max_output_tokens"))
}

// Tools that the client runs. Those of Messages have a date in their type.
var (
	clientTools    = []string{"", "function", "custom", "namespace", "local_shell", "apply_patch"}
	clientPrefixes = []string{"bash_", "text_editor_", "memory_", "computer", "tool_search"}
)

// Outward returns what in a request would have the provider reach the network on the sender's behalf, if anything.
func Outward(request gjson.Result) string {
	for _, field := range []string{"mcp_servers", "web_search_options", "plugins", "search_parameters"} {
		if v := request.Get(field); v.Type == gjson.JSON && v.Raw != "[]" {
			return field
		}
	}
	tools := request.Get("tools").Array()
	for _, more := range request.Get("input.#.tools").Array() {
		tools = append(tools, more.Array()...)
	}
	for _, tool := range tools {
		kind := tool.Get("type").Str
		if !slices.Contains(clientTools, kind) && !slices.ContainsFunc(clientPrefixes, func(p string) bool { return strings.HasPrefix(kind, p) }) {
			return "the hosted tool " + kind
		}
	}
	for _, path := range []string{"messages.#.content", "messages.#.content.#.content", "input.#.content", "input.#.output"} {
		for _, part := range request.Get(path + `|@flatten:{"deep":true}`).Array() {
			for _, field := range []string{"image_url", "image_url.url", "file_url", "source.url"} {
				if address := part.Get(field).Str; address != "" && !strings.HasPrefix(address, "data:") {
					return address
				}
			}
		}
	}
	return ""
}

var escapes = regexp.MustCompile(`(?:\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})+`)

// Unescape undoes one level of JSON's escapes, wherever they stand in a text.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string { return gjson.Parse(`"` + run + `"`).Str })
}
