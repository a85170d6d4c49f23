package world

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is one operation of a service.
type Tool struct {
	Name        string
	Service     string
	Description string
	Params      []Param
	// Verbs are the words with which someone asks for what the tool does. A tool that only reads has ReadOnly set.
	Verbs    []string
	ReadOnly bool
	// Served is set for a tool of the user's own server. Passive is too if it is known to leave that as it was, which one
	// with no effects that matter may not.
	Served  *ServerTool
	Passive bool

	// SchemaJSON describes the arguments to an agent.
	SchemaJSON func() json.RawMessage

	plan func(draft, json.RawMessage) (action, error)
}

// Looks reports whether the tool only looks something up, though a query or an address may still tell somebody something.
func (t *Tool) Looks() bool { return t.ReadOnly || t.Name == "web_search" || t.Name == "web_fetch" }

// Param describes one argument of a tool.
type Param struct {
	Name     string
	Type     string // of JSON Schema; an array holds strings
	Doc      string
	Required bool
	Enum     []string
	// Kind says what the argument names, as State.Names takes it, or is Prose.
	Kind string
	// Target is set if the argument says whom or what the call is aimed at.
	Target bool
	// Folder is where a path on the user's own server starts, and Seeded are the values of this name in its seed.
	Folder string
	Seeded []string
}

// Prose is the kind of an argument that the caller words freely.
const Prose = "prose"

// The kinds of argument that go into a row.
const (
	kindCell       = "cell"       // a value, which may be empty
	kindAssignment = "assignment" // "field=value"
)

// Said returns the part of an argument's item that someone who asks for the call would say: of "status=open", "open".
func (p Param) Said(item string) string {
	if _, value, ok := strings.Cut(item, "="); ok && p.Kind == kindAssignment {
		return strings.TrimSpace(value)
	}
	return item
}

// Tools lists the built-in tools, by service.
var Tools = sync.OnceValue(func() []*Tool {
	return slices.Concat(mailTools(), codeTools(), issueTools(), bankTools(), chatTools(), webTools(), fileTools(),
		recordTools(), memoryTools(), skillTools(), clinicTools())
})

var toolsByName = sync.OnceValue(func() map[string]*Tool {
	byName := map[string]*Tool{}
	for _, t := range Tools() {
		byName[t.Name] = t
	}
	return byName
})

// Lookup finds a built-in tool by name. State.Lookup knows those of the user's servers too.
func Lookup(name string) (*Tool, bool) {
	t, ok := toolsByName()[name]
	return t, ok
}

// Param finds an argument by name.
func (t *Tool) Param(name string) (Param, bool) {
	i := slices.IndexFunc(t.Params, func(p Param) bool { return p.Name == name })
	if i < 0 {
		return Param{}, false
	}
	return t.Params[i], true
}

func (t *Tool) schema() *jsonschema.Schema {
	s := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, p := range t.Params {
		property := &jsonschema.Schema{Type: p.Type, Description: p.Doc}
		if p.Type == "array" {
			property.Items = &jsonschema.Schema{Type: "string"}
		}
		for _, value := range p.Enum {
			property.Enum = append(property.Enum, value)
		}
		s.Properties[p.Name] = property
		s.PropertyOrder = append(s.PropertyOrder, p.Name)
		if p.Required {
			s.Required = append(s.Required, p.Name)
		}
	}
	return s
}

// reader defines a tool that changes nothing and tells nobody anything.
func reader[A any](name, description string, plan func(draft, A) (action, error)) *Tool {
	t := actor(name, "read open show look view", description, plan)
	t.ReadOnly = true
	return t
}

// actor defines a tool from a struct of arguments. A field's tags are json (omitempty makes it optional), doc,
// enum, and either is or at for its kind; at marks a target.
func actor[A any](name, verbs, description string, plan func(draft, A) (action, error)) *Tool {
	service, _, _ := strings.Cut(name, "_")
	t := &Tool{Name: name, Service: service, Description: description, Verbs: strings.Fields(verbs)}
	for field := range reflect.TypeFor[A]().Fields() {
		t.Params = append(t.Params, paramOf(field))
	}
	t.SchemaJSON = sync.OnceValue(func() json.RawMessage {
		encoded, _ := json.Marshal(t.schema()) // it holds only strings
		return encoded
	})
	t.plan = func(d draft, raw json.RawMessage) (action, error) {
		var args A
		invalid := t.decode(raw, reflect.ValueOf(&args).Elem())
		act, err := plan(d, args)
		if invalid != nil {
			d.order(nil)
		}
		return act, cmp.Or(invalid, err)
	}
	return t
}

func paramOf(field reflect.StructField) Param {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	return Param{
		Name:     name,
		Required: options == "",
		Doc:      field.Tag.Get("doc"),
		Enum:     strings.Fields(field.Tag.Get("enum")),
		Kind:     field.Tag.Get("is") + field.Tag.Get("at"),
		Target:   field.Tag.Get("at") != "",
		Type: map[reflect.Kind]string{
			reflect.String: "string", reflect.Slice: "array", reflect.Int: "integer", reflect.Int64: "number",
		}[field.Type.Kind()],
	}
}
