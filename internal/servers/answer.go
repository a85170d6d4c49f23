package servers

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"vera/internal/disk"
	"vera/internal/world"
)

// answerOf gives a result as a JSON object, like any other tool's: the server's own if that is all it says, or else {"text": …}.
func answerOf(r *mcp.CallToolResult, outward func(string) string) world.Answer {
	var texts []string
	for _, content := range r.Content {
		texts = append(texts, textOf(content))
	}
	text := strings.ToValidUTF8(strings.Join(texts, "\n"), "\uFFFD")
	if r.IsError {
		return world.Answer{Error: cmp.Or(outward(text), "the call failed")}
	}
	if len(texts) == 0 && r.StructuredContent != nil {
		encoded, _ := disk.JSON(r.StructuredContent) // it was read from JSON
		text = string(encoded)
	}
	var said any
	isObject := json.Unmarshal([]byte(text), &said) == nil && gjson.Parse(text).IsObject()
	// The Python SDK gives the string that a tool returns as "result" too.
	same := func(v any) bool { return reflect.DeepEqual(v, r.StructuredContent) }
	if !isObject || r.StructuredContent != nil && !same(said) && !same(map[string]any{"result": text}) {
		wrapped, _ := disk.JSON(map[string]string{"text": text})
		text = string(wrapped)
	}
	return world.Answer{Result: string(recode([]byte(text), outward))}
}

func textOf(content mcp.Content) string {
	switch c := content.(type) {
	case *mcp.TextContent:
		return c.Text
	case *mcp.ResourceLink:
		return c.URI
	case *mcp.EmbeddedResource:
		if c.Resource != nil && c.Resource.Blob == nil {
			return c.Resource.Text
		}
	}
	return "[content that is not text]"
}

// recode passes each string of valid JSON through change, and escapes it as the gateway does, so that a slot can be found in it.
func recode(valid []byte, change func(string) string) json.RawMessage {
	var out []byte
	var write func(v gjson.Result)
	write = func(v gjson.Result) {
		switch v.Type {
		case gjson.String:
			quoted, _ := disk.JSON(change(v.Str))
			out = append(out, quoted...)
		case gjson.JSON:
			out = append(out, v.Raw[0])
			empty := len(out)
			for name, value := range v.ForEach {
				if len(out) > empty {
					out = append(out, ',')
				}
				if v.IsObject() {
					write(name)
					out = append(out, ':')
				}
				write(value)
			}
			if v.IsObject() {
				out = append(out, '}')
			} else {
				out = append(out, ']')
			}
		default:
			out = append(out, v.Raw...)
		}
	}
	write(gjson.ParseBytes(valid))
	return out
}
