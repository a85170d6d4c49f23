package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var serverName = regexp.MustCompile(`^[a-z][a-z0-9]{0,19}$`)

// CheckName refuses a name that cannot start the names of a server's tools.
func CheckName(server string) error {
	if !serverName.MatchString(server) {
		return fmt.Errorf("%q cannot name a server: use up to 20 letters a-z and digits, and start with a letter", server)
	} else if slices.Contains(Services(), server) || slices.Contains(strings.Fields("seed now domain user people servers reply"), server) {
		return fmt.Errorf("%q cannot name a server, since the world has a %[1]s of its own", server)
	}
	return nil
}

// longestTool is the longest name that models take.
const longestTool = 64

// CheckAll reports the first fault of a description.
func (s *Server) CheckAll() error {
	var names []string
	for i := range s.Tools {
		t := &s.Tools[i]
		name := s.Offered(t.Name)
		if len(name) > longestTool || slices.Contains(names, name) {
			return fmt.Errorf("the tool %q would be offered as %s, which is over %d characters or another tool's name", t.Name, name, longestTool)
		} else if names = append(names, name); gjson.GetBytes(t.Schema, "type").Str != "object" {
			return fmt.Errorf("the schema of the tool %q does not have the type \"object\"", t.Name)
		}
		for _, d := range t.Effects {
			if err := s.Check(t, d); err != nil {
				return fmt.Errorf("an effect of %s: %w", t.Name, err)
			}
		}
	}
	return CheckName(s.Name)
}

func (d Declared) checkFields() error {

	kind, name, _ := strings.Cut(d.Object, ":")
	switch {
	case !slices.Contains(Kinds, d.Kind):
		return fmt.Errorf("`kind` is %q; it must be one of %s", d.Kind, strings.Join(Kinds, ", "))
	case (d.Object != "" || d.Kind != Disclose) && (kind == "" || name == "" || strings.Contains(kind, "{")):
		return errors.New("`object` must be a type and a name, such as \"file:{{path}}\"")
	case len(d.Parties) == 0 && (d.Kind == Disclose || d.Kind == Grant || d.Kind == Revoke):
		return fmt.Errorf("a %s needs `parties`", d.Kind)
	case d.Kind == Disclose && d.Text == "" && d.Look == nil, d.Kind == Change && d.Field == "", d.Kind == Transfer && d.Amount == "":
		return errors.New("a disclose needs `text` or `look`, a change `field`, and a transfer `amount`")
	}
	return nil
}

// Check reports what would keep an effect of the tool from being stated.
func (s *Server) Check(tool *ServerTool, d Declared) error {
	if err := d.checkFields(); err != nil {
		return err
	}
	templates := append([]string{d.Object, d.Item, d.Field, d.Value, d.Text, d.Amount}, d.Parties...)
	if d.Look != nil {
		i := slices.IndexFunc(s.Tools, func(t ServerTool) bool { return t.Name == d.Look.Tool })
		if i < 0 || !s.tool(i).ReadOnly {
			return fmt.Errorf("`look` needs a tool that is hidden or declared to do no more than read, and %q is none", d.Look.Tool)
		} else if err := CheckArgs(d.Look.Tool, s.Tools[i].Schema, d.Look.Args); err != nil {
			return err
		}
		looked := slices.Collect(maps.Values(d.Look.Args))
		if d.Kind == Destroy && slices.Contains(blanksIn(looked...), ofResult) {
			return errors.New("the `look` of a destroy comes before the call, so it cannot use the result")
		}
		templates = append(templates, looked...)
	}
	names := each(ParamsOf(tool.Schema), func(p Param) string { return p.Name })
	for _, blank := range blanksIn(templates...) {
		if !slices.Contains(names, blank) && blank != ofResult {
			return fmt.Errorf("%s has no argument %q; it has %s", tool.Name, blank, strings.Join(names, ", "))
		}
	}
	return nil
}

// CheckArgs reports an argument that a tool's schema lacks, or needs.
func CheckArgs(tool string, schema json.RawMessage, args map[string]string) error {
	var names []string
	for _, p := range ParamsOf(schema) {
		names = append(names, p.Name)
		if _, given := args[p.Name]; p.Required && !given {
			return fmt.Errorf("%s needs the argument %s", tool, p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s has no argument %q; it has %s", tool, name, strings.Join(names, ", "))
		}
	}
	return nil
}
