package world

import (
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
	return each(found.Array(), func(v gjson.Result) string { return strings.Join(textsIn(v), "\n") })
}

// textsIn lists the strings and numbers in a JSON value.
func textsIn(v gjson.Result) (texts []string) {
	if v.Type != gjson.JSON {
		return []string{asWritten(v)}
	}
	for _, item := range v.ForEach {
		texts = append(texts, textsIn(item)...)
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
