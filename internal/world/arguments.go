package world

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// deepestSchema stops a schema that holds itself.
const deepestSchema = 20

// asUnderstood gives a value as a lenient server reads it by its schema: with defaults filled in, numbers spelled one
// way, and JSON taken out of a string that should have been none. Effects must follow what the server does, not what it was sent.
func asUnderstood(root, schema, value gjson.Result, depth int) json.RawMessage {
	if !value.Exists() {
		value = schema.Get("default")
	}
	schema = resolved(root, schema)
	kind, inner := schema.Get("type"), strings.TrimSpace(value.Str)
	if kind.Exists() && !strings.Contains(kind.Raw, `"string"`) || choiceFor(root, schema, gjson.Parse(inner)).Exists() {
		if gjson.Valid(inner) {
			value = gjson.Parse(inner)
		} else if n, err := strconv.ParseFloat(inner, 64); err == nil && gjson.Valid(strconv.FormatFloat(n, 'f', -1, 64)) {
			value = gjson.Parse(strconv.FormatFloat(n, 'f', -1, 64))
		}
	}
	if choice := choiceFor(root, schema, value); choice.Exists() {
		schema = choice
	}
	switch {
	case depth > deepestSchema:
	case value.IsArray():
		return asJSON(each(value.Array(), func(item gjson.Result) json.RawMessage {
			return asUnderstood(root, schema.Get("items"), item, depth+1)
		}))
	case value.IsObject() && schema.Get("properties").Exists():
		given, object := value.Map(), map[string]json.RawMessage{}
		for name, v := range given {
			object[name] = json.RawMessage(v.Raw)
		}
		for name, property := range schema.Get("properties").ForEach {
			if v := asUnderstood(root, property, given[name.Str], depth+1); len(v) > 0 {
				object[name.Str] = v
			}
		}
		return asJSON(object)
	case value.Type == gjson.Number && strings.ContainsAny(value.Raw, ".eE") && value.Num == float64(int64(value.Num)):
		return strconv.AppendInt(nil, int64(value.Num), 10)
	}
	return json.RawMessage(value.Raw)
}

// resolved follows a reference, and takes the choice between a type and null for that type.
func resolved(root, schema gjson.Result) gjson.Result {
	if choices := where(schema.Get("anyOf").Array(), func(c gjson.Result) bool { return c.Get("type").Str != "null" }); len(choices) == 1 {
		schema = choices[0]
	}
	if steps, local := strings.CutPrefix(schema.Map()["$ref"].Str, "#/"); local {
		schema = root
		for step := range strings.SplitSeq(steps, "/") {
			schema = schema.Map()[step]
		}
	}
	return schema
}

// choiceFor returns the one of a schema's choices that takes a list or an object.
func choiceFor(root, schema, value gjson.Result) gjson.Result {
	if value.Type == gjson.JSON {
		for _, choice := range slices.Concat([]gjson.Result{schema}, schema.Get("anyOf").Array(), schema.Get("oneOf").Array()) {
			if choice = resolved(root, choice); strings.Contains(choice.Get("type").Raw, choose(value.IsArray(), `"array"`, `"object"`)) {
				return choice
			}
		}
	}
	return gjson.Result{}
}

// repeatsAName finds arguments that the server may read otherwise than the declarations do.
func repeatsAName(v gjson.Result) bool {
	if v.Type != gjson.JSON {
		return false
	}
	seen := map[string]bool{}
	for name, value := range v.ForEach {
		if v.IsObject() && seen[name.Str] || repeatsAName(value) {
			return true
		}
		seen[name.Str] = true
	}
	return false
}
