package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// longestArguments keeps one call from filling the evidence.
const longestArguments = 256 << 10

// decode reads as much of raw into args as it can, and returns the first fault.
func (t *Tool) decode(raw json.RawMessage, args reflect.Value) error {
	object := gjson.ParseBytes(raw)
	if len(raw) > 0 && (!gjson.ValidBytes(raw) || !object.IsObject() && object.Type != gjson.Null) {
		return errors.New("the arguments must be a JSON object")
	}
	var first error
	if len(raw) > longestArguments {
		first = fmt.Errorf("the arguments are longer than %d bytes", longestArguments)
	}
	given, unknown := t.sort(object, make([]gjson.Result, 0, usualParams))
	for i, p := range t.Params {
		if err := p.decode(given[i], args.Field(i).Addr().Interface()); err != nil && first == nil {
			first = fmt.Errorf("%s %w", p.Name, err)
		}
	}
	if len(unknown) > 0 && first == nil {
		first = fmt.Errorf("unknown argument %q", slices.Min(unknown))
	}
	return first
}

// usualParams is room on the stack for the arguments of a call.
const usualParams = 6

// sort appends the value of each parameter to given. Of a repeated argument, the last counts.
func (t *Tool) sort(object gjson.Result, given []gjson.Result) (_ []gjson.Result, unknown []string) {
	given = append(given, make([]gjson.Result, len(t.Params))...)
	if !object.IsObject() {
		return given, nil
	}
	for name, value := range object.ForEach {
		if i := slices.IndexFunc(t.Params, func(p Param) bool { return p.Name == name.Str }); i >= 0 {
			given[i] = value
		} else {
			unknown = append(unknown, name.Str)
		}
	}
	return given, unknown
}

func (p Param) decode(given gjson.Result, into any) error {
	if given.Type == gjson.Null {
		if p.Required {
			return errors.New("is required")
		}
		return nil
	}
	switch field := into.(type) {
	case *Money:
		return field.UnmarshalJSON([]byte(given.Raw))
	case *int:
		n, err := strconv.Atoi(strings.Trim(given.Raw, `" `))
		if *field = n; err != nil || n < 0 {
			return errors.New("must be a whole number that is not negative")
		}
	case *[]string:
		*field = p.values(given)
		if p.Required && len(*field) == 0 {
			return errors.New("must not be empty")
		}
	case *string:
		if given.Type == gjson.JSON {
			*field = strings.Join(p.values(given), "\n")
		} else {
			*field = p.value(given)
		}
		switch {
		case p.Kind == kindCell && given.Type != gjson.JSON:
		case given.Type != gjson.String:
			return errors.New("must be a string")
		case p.Required && p.Target && *field == "":
			return errors.New("must not be empty")
		case len(p.Enum) > 0 && !slices.Contains(p.Enum, *field):
			return errors.New("must be one of: " + strings.Join(p.Enum, ", "))
		}
	}
	return nil
}
