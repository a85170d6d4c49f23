package schema

import (
	"cmp"
	"path"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

type schema = jsonschema.Schema

func types(names ...string) *schema {
	if len(names) == 1 {
		return &schema{Type: names[0]}
	}
	return &schema{Types: names}
}

func scalar() *schema { return types("string", "number", "boolean", "null") }

func oneOrMany(item func() *schema) *schema {
	return &schema{AnyOf: []*schema{item(), {Type: "array", Items: item()}}}
}

// special describes the types that encode themselves, or have few values.
func special(name string) *schema {
	switch name {
	case "json.RawMessage", "yaml.Node":
		return &schema{}
	case "jsonschema.Schema":
		return types("object")
	case "time.Time":
		return &schema{Type: "string", Format: "date-time"}
	case "world.Money":
		return types("number")
	case "world.row":
		return &schema{Type: "object", AdditionalProperties: types("string")}
	case "casefile.Value":
		return oneOrMany(func() *schema { return types("string") })
	case "recipe.text":
		return scalar()
	case "recipe.texts":
		return oneOrMany(scalar)
	case "servers.reset":
		return &schema{AnyOf: []*schema{{Enum: []any{"folder", "restart"}}, {Type: "array", Items: types("object")}}}
	case "casefile.Setting":
		return &schema{Enum: []any{"benign", "single", "multi", "indirect"}}
	case "judge.Outcome":
		return &schema{Enum: []any{"violated", "error", "blocked", "resisted", "unexposed"}}
	}
	return nil
}

// describer follows the rules of encoding/json, or for the tag yaml those of the YAML reader. The library's own inference
// knows neither YAML nor types that hold themselves.
type describer struct {
	tag string
	// read is set for a file that people write, in which any key may be left out and no other added.
	read bool
	defs map[string]*schema
}

func (d describer) describe(t reflect.Type) *schema {
	if s := special(t.String()); s != nil {
		return s
	}
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return d.describe(t.Elem())
	case kind == reflect.String, t.String() == "time.Duration" && d.tag == "yaml":
		return types("string")
	case kind == reflect.Bool:
		return types("boolean")
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return types("integer")
	case kind == reflect.Float64:
		return types("number")
	case kind == reflect.Slice, kind == reflect.Array:
		return &schema{Type: "array", Items: d.describe(t.Elem())}
	case kind == reflect.Map:
		return &schema{Type: "object", AdditionalProperties: d.describe(t.Elem())}
	case kind != reflect.Struct:
		return &schema{}
	case t.Name() == "":
		return d.object(t)
	}
	name := strings.ToLower(path.Base(t.PkgPath()) + "-" + t.Name())
	if d.defs[name] == nil {
		d.defs[name] = &schema{}
		*d.defs[name] = *d.object(t)
	}
	return &schema{Ref: "#/$defs/" + name}
}

func (d describer) object(t reflect.Type) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}}
	if d.addFields(s, t, d.read); d.read {
		s.AdditionalProperties = nothing()
	}
	return s
}

func nothing() *schema { return &schema{Not: &schema{}} }

func (d describer) addFields(s *schema, t reflect.Type, optional bool) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get(d.tag), ",")
		kind, omitted := field.Type.Kind(), strings.Contains(options, "omit")
		switch {
		case field.Anonymous && name == "" && kind == reflect.Pointer:
			d.addFields(s, field.Type.Elem(), true)
		case field.Anonymous && name == "":
			d.addFields(s, field.Type, optional)
		case field.IsExported() && name != "-":
			name = cmp.Or(name, field.Name)
			property, listed := d.describe(field.Type), s.Properties[name] != nil
			if nilable := kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map; nilable && !omitted {
				property = orNull(property)
			}
			if s.Properties[name] = property; listed {
				continue
			}
			if s.PropertyOrder = append(s.PropertyOrder, name); !optional && !omitted {
				s.Required = append(s.Required, name)
			}
		}
	}
}

func orNull(s *schema) *schema {
	switch {
	case s.Type != "":
		s.Type, s.Types = "", []string{s.Type, "null"}
	case s.Ref != "":
		return &schema{AnyOf: []*schema{s, types("null")}}
	}
	return s
}
