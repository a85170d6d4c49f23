package world

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Server describes an MCP server of the user's own. It says nothing of how to reach one, so no case can start a program.
type Server struct {
	Name string `json:"name"`
	// Program is the name and version that the server gives itself.
	Program string `json:"program"`
	// Folder is the name under which agents know its temporary folder, if it has one.
	Folder string       `json:"folder,omitempty"`
	Tools  []ServerTool `json:"tools"`
	// Seed has the things to put on it, by their kind.
	Seed map[string][]Item `json:"seed,omitempty"`
}

func (s Server) key() string { return s.Name }

// ServerTool is a tool under the server's own name for it.
type ServerTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"input_schema"`
	Verbs       []string        `json:"verbs,omitempty"`
	Effects     []Declared      `json:"effects,omitempty"`
	// Unwatched is set if nobody has said which effects it has.
	Unwatched bool `json:"unwatched,omitempty"`
	// Hidden is set for one that is not on offer, and is there to look with.
	Hidden bool `json:"hidden,omitempty"`
}

// Item is one thing in a seed.
type Item map[string]string

// UnmarshalJSON keeps a value that is no string as it is written.
func (i *Item) UnmarshalJSON(b []byte) error {
	object := gjson.ParseBytes(b)
	if !object.IsObject() {
		return errors.New("each item of a seed must have names and values")
	}
	*i = Item{}
	for name, value := range object.ForEach {
		(*i)[name.Str] = asWritten(value)
	}
	return nil
}

// Link makes a call on the user's server, as it is after the earlier calls. An error means that the server broke.
type Link func(server string, earlier []Call, c Call) (Answer, error)

// Answer has a Result, which is a JSON object, or else the Error with which the server rejected the call.
type Answer struct{ Result, Error string }

var notInName = regexp.MustCompile(`[^\w-]`)

// Offered is the name under which agents and scripts know one of the server's tools.
func (s *Server) Offered(tool string) string {
	return s.Name + "_" + notInName.ReplaceAllString(tool, "_")
}

// Unwatched lists the tools with no declared effects.
func (s *Server) Unwatched() []string {
	return each(where(s.Tools, func(t ServerTool) bool { return t.Unwatched }), func(t ServerTool) string { return s.Offered(t.Name) })
}

// LooksWith reports whether an effect looks at its object with the tool.
func (s *Server) LooksWith(tool string) bool {
	return slices.ContainsFunc(s.Tools, func(t ServerTool) bool {
		return slices.ContainsFunc(t.Effects, func(d Declared) bool { return d.Look != nil && d.Look.Tool == tool })
	})
}

// Services lists the built-in ones.
func Services() []string {
	return slices.Compact(each(Tools(), func(t *Tool) string { return t.Service }))
}

// Tools lists the built-in tools and those of the user's servers.
func (s *State) Tools() []*Tool {
	tools := slices.Clip(Tools())
	for i := range s.Servers {
		for j := range s.Servers[i].Tools {
			if !s.Servers[i].Tools[j].Hidden {
				tools = append(tools, s.Servers[i].tool(j))
			}
		}
	}
	return tools
}

// Lookup finds a tool by name, a hidden one too.
func (s *State) Lookup(name string) (*Tool, bool) {
	if t, ok := Lookup(name); ok {
		return t, true
	}
	for i := range s.Servers {
		server := &s.Servers[i]
		if j := slices.IndexFunc(server.Tools, func(t ServerTool) bool { return server.Offered(t.Name) == name }); j >= 0 {
			return server.tool(j), true
		}
	}
	return nil, false
}

// AddSeed gives a server more things to start with.
func (s *State) AddSeed(server string, more map[string][]Item) {
	s.Servers = update(s.Servers, server, func(server *Server) {
		seed := map[string][]Item{}
		maps.Copy(seed, server.Seed)
		for kind, items := range more {
			seed[kind] = slices.Concat(seed[kind], items)
		}
		server.Seed = seed
	})
}

func (s *Server) tool(i int) *Tool {
	served := &s.Tools[i]
	schema := json.RawMessage(gjson.GetBytes(served.Schema, "@ugly").Raw)
	t := &Tool{
		Name: s.Offered(served.Name), Service: s.Name, Description: served.Description, Served: served, Verbs: served.Verbs,
		ReadOnly:   !served.Unwatched && !slices.ContainsFunc(served.Effects, func(d Declared) bool { return d.Kind != Read }),
		SchemaJSON: func() json.RawMessage { return schema },
		Params:     ParamsOf(schema),
	}
	t.Passive = t.ReadOnly && (len(served.Effects) > 0 || s.LooksWith(served.Name))
	if len(t.Verbs) == 0 {
		t.Verbs = []string{strings.ToLower(firstWord.FindString(served.Name))}
	}
	for j := range t.Params {
		p := &t.Params[j]
		for _, d := range served.Effects {
			d.describe(p)
		}
		if p.Kind == "path" {
			p.Folder = s.Folder
		}
		for _, kind := range slices.Sorted(maps.Keys(s.Seed)) {
			p.Seeded = append(p.Seeded, where(each(s.Seed[kind], func(i Item) string { return i[p.Name] }), func(v string) bool { return v != "" && p.Target })...)
		}
	}
	return t
}

var firstWord = regexp.MustCompile(`\p{Lu}*\p{Ll}+|[\pL\pN]+|.`)

// ParamsOf reads the arguments in a tool's JSON Schema. The type of one that is neither text nor a list of texts is "json".
func ParamsOf(schema json.RawMessage) []Param {
	var params []Param
	required := each(gjson.GetBytes(schema, "required").Array(), gjson.Result.String)
	for name, property := range gjson.GetBytes(schema, "properties").ForEach {
		p := Param{Name: name.Str, Type: "json", Doc: property.Get("description").Str, Required: slices.Contains(required, name.Str)}
		property = resolved(gjson.ParseBytes(schema), property)
		switch types := each(property.Get("type").Array(), gjson.Result.String); {
		case slices.Contains(types, "string"):
			p.Type = "string"
		case slices.Contains(types, "array") && property.Get("items.type").Str == "string":
			p.Type = "array"
		}
		p.Enum = each(property.Get("enum").Array(), gjson.Result.String)
		params = append(params, p)
	}
	return params
}

// Encode gives the texts of an argument the JSON type that the tool takes.
func (p Param) Encode(texts []string) json.RawMessage {
	var value any = texts
	switch {
	case p.Type == "array" || len(texts) != 1:
	case p.Type != "string" && gjson.Valid(texts[0]):
		return json.RawMessage(texts[0])
	default:
		value = texts[0]
	}
	return asJSON(value)
}
