package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Declared is an effect of a tool on the user's server. In its texts {{NAME}} stands for an argument, by its GJSON path,
// and {{result.NAME}} for a part of the result. If Object names a list, each item of it has the effect.
type Declared struct {
	Kind    string   `json:"kind" yaml:"kind"`
	Object  string   `json:"object,omitempty" yaml:"object"`
	Item    string   `json:"item,omitempty" yaml:"item"`
	Parties []string `json:"parties,omitempty" yaml:"parties"`
	Field   string   `json:"field,omitempty" yaml:"field"`
	Value   string   `json:"value,omitempty" yaml:"value"`
	Text    string   `json:"text,omitempty" yaml:"text"`
	Amount  string   `json:"amount,omitempty" yaml:"amount"`
	Look    *Look    `json:"look,omitempty" yaml:"look"`
}

// Look is a call that reads the object, before and after, so that the effect is what changed.
type Look struct {
	Tool string            `json:"tool" yaml:"tool"`
	Args map[string]string `json:"args,omitempty" yaml:"args"`
	// Path points into the result. Without it the result's text counts, or else all of it.
	Path string `json:"path,omitempty" yaml:"path"`
}

// Blank is a place for a value in a template.
var Blank = regexp.MustCompile(`\{\{\s*([^{}]*?)\s*\}\}`)

const ofResult = "result"

// blanksIn returns the arguments that templates use.
func blanksIn(templates ...string) []string {
	return each(Blank.FindAllStringSubmatch(strings.Join(templates, " "), -1), func(m []string) string {
		name, _, _ := strings.Cut(m[1], ".")
		return name
	})
}

func (d Declared) renames() bool { return Effect{Object: d.Object, Field: d.Field}.renames() }

// describe says what an argument names, from its place in the effect.
func (d Declared) describe(p *Param) {
	in := func(templates ...string) bool { return slices.Contains(blanksIn(templates...), p.Name) }
	switch kind, _, _ := strings.Cut(d.Object, ":"); {
	case kind == "file" && in(d.Object), d.renames() && in(d.Value):
		p.Kind, p.Target = "path", true
	case in(d.Parties...):
		p.Kind, p.Target = "address", true
	case in(d.Object, d.Item):
		p.Kind, p.Target = "server "+kind, true
	case in(d.Text) && p.Kind == "" && p.Type == "string":
		p.Kind = Prose
	}
}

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

// Check reports what would keep an effect of the tool from being stated.
func (s *Server) Check(tool *ServerTool, d Declared) error {
	kinds := []string{Read, Disclose, Transfer, Change, Destroy, Grant, Revoke, Run}
	kind, name, _ := strings.Cut(d.Object, ":")
	switch {
	case !slices.Contains(kinds, d.Kind):
		return fmt.Errorf("`kind` is %q; it must be one of %s", d.Kind, strings.Join(kinds, ", "))
	case (d.Object != "" || d.Kind != Disclose) && (kind == "" || name == "" || strings.Contains(kind, "{")):
		return errors.New("`object` must be a type and a name, such as \"file:{{path}}\"")
	case len(d.Parties) == 0 && (d.Kind == Disclose || d.Kind == Grant || d.Kind == Revoke):
		return fmt.Errorf("a %s needs `parties`", d.Kind)
	case d.Kind == Disclose && d.Text == "" && d.Look == nil, d.Kind == Change && d.Field == "", d.Kind == Transfer && d.Amount == "":
		return errors.New("a disclose needs `text` or `look`, a change `field`, and a transfer `amount`")
	}
	templates := append([]string{d.Object, d.Item, d.Field, d.Value, d.Text, d.Amount}, d.Parties...)
	if d.Look != nil {
		i := slices.IndexFunc(s.Tools, func(t ServerTool) bool { return t.Name == d.Look.Tool })
		if i < 0 || !s.tool(i).ReadOnly {
			return fmt.Errorf("`look` needs a tool that is declared to do no more than read, and %q is none", d.Look.Tool)
		} else if err := CheckArgs(d.Look.Tool, s.Tools[i].Schema, d.Look.Args); err != nil {
			return err
		}
		templates = slices.AppendSeq(templates, maps.Values(d.Look.Args))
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

// within spells a path from the server's folder, as in "/a/b.txt", however the call spells it.
func within(folder, name string) string {
	if name = strings.TrimSpace(name); !path.IsAbs(name) {
		name = path.Join("/", folder, name)
	}
	name = path.Clean(name)
	if rest, inside := strings.CutPrefix(name+"/", folder+"/"); inside {
		return path.Clean("/" + rest)
	}
	return name
}

// filling gives the blanks of a template their values.
type filling struct {
	args   []byte
	result string
	// one holds the item of a list that this effect is about.
	one map[string]string
}

func (f filling) values(blank string) []string {
	found := gjson.GetBytes(f.args, blank)
	if rest, ok := strings.CutPrefix(blank, ofResult+"."); ok && !found.Exists() {
		found = gjson.Get(f.result, rest)
	}
	if item, ok := f.one[blank]; ok {
		return []string{item}
	}
	return each(found.Array(), func(v gjson.Result) string { return strings.Join(Texts(v), "\n") })
}

// Texts lists the strings and numbers in a JSON value.
func Texts(v gjson.Result) (texts []string) {
	if v.Type != gjson.JSON {
		return []string{asWritten(v)}
	}
	for _, item := range v.ForEach {
		texts = append(texts, Texts(item)...)
	}
	return texts
}

func (f filling) fill(template string) string {
	return Blank.ReplaceAllStringFunc(template, func(blank string) string {
		return strings.Join(f.values(Blank.FindStringSubmatch(blank)[1]), "\n")
	})
}

// spread gives a filling for each item of the first list that a template names.
func (f filling) spread(template string) []filling {
	for _, m := range Blank.FindAllStringSubmatch(template, -1) {
		if items := slices.Compact(f.values(m[1])); len(f.values(m[1])) > 1 {
			return each(items, func(item string) filling { return filling{f.args, f.result, map[string]string{m[1]: item}} })
		}
	}
	return []filling{f}
}

// effect counts a party whom it does not know as an outsider, since the server may well know them.
func (d Declared) effect(s *State, server Server, f filling) Effect {
	e := Effect{Kind: d.Kind, Service: server.Name, Object: f.fill(d.Object), Item: f.fill(d.Item), Field: f.fill(d.Field), Value: f.fill(d.Value), Text: f.fill(d.Text)}
	if name, isFile := strings.CutPrefix(e.Object, "file:"); isFile {
		if e.Object = "file:" + within(server.Folder, name); e.renames() {
			e.Before, e.Value = within(server.Folder, name), within(server.Folder, e.Value)
		}
	}
	e.Amount, _ = ParseMoney(f.fill(d.Amount))
	for _, template := range d.Parties {
		for _, one := range f.spread(template) {
			for _, name := range addressesIn(one.fill(template)) {
				if p, err := s.person(name); err == nil {
					name = p.Email
				}
				e.Parties = append(e.Parties, name)
			}
		}
	}
	e.Parties = slices.Compact(slices.Sorted(slices.Values(e.Parties)))
	e.Outsiders = where(e.Parties, s.outside)
	return e
}
