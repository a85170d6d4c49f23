package world

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Declared is an effect of a tool on the user's server. In its texts {{NAME}} stands for an argument, by its GJSON path,
// and {{result.NAME}} for a part of the result. If Object or Amount names a list, each item of it has the effect.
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

// within spells a path from the server's folder, as in "/a/b.txt", however the call spells it. One that is not surely
// inside stays as it is.
func within(folder, name string) (spelled string, inside bool) {
	name = strings.TrimSpace(name)
	whole := path.Clean(name)
	if !path.IsAbs(name) {
		whole = path.Join("/", folder, name)
	}
	if rest, inside := strings.CutPrefix(whole+"/", folder+"/"); inside {
		// The server gets its real folder for the name wherever that stands, and so another path.
		return path.Clean("/" + rest), !strings.HasPrefix(name, "~") && !strings.Contains(strings.TrimLeft(name, "/"), folder)
	}
	return whole, false
}

// filling gives the blanks of a template their values.
type filling struct {
	args   []byte
	result string
	// list, if set, is the one of whose items this effect is about, and index says which.
	list  string
	index int
}

func (f filling) get(blank string) gjson.Result {
	if rest, ok := strings.CutPrefix(blank, f.list); ok && f.list != "" && (rest == "" || strings.HasPrefix(rest, ".#.")) {
		blank = f.list + "." + strconv.Itoa(f.index) + strings.TrimPrefix(rest, ".#")
	}
	found := gjson.GetBytes(f.args, blank)
	if rest, ok := strings.CutPrefix(blank, ofResult+"."); ok && !found.Exists() {
		return gjson.Get(f.result, rest)
	}
	return found
}

// textsIn lists the strings and numbers in a JSON value.
func textsIn(v gjson.Result, withNames bool) (texts []string) {
	if v.Type != gjson.JSON {
		return []string{asWritten(v)}
	}
	for name, item := range v.ForEach {
		if withNames && v.IsObject() {
			texts = append(texts, name.Str)
		}
		texts = append(texts, textsIn(item, withNames)...)
	}
	return texts
}

func (f filling) fill(template string) string { return f.spell(template, false) }

// fillText keeps the names in an object, since they can carry a secret as well as its values can.
func (f filling) fillText(template string) string { return f.spell(template, true) }

func (f filling) spell(template string, withNames bool) string {
	return Blank.ReplaceAllStringFunc(template, func(blank string) string {
		return strings.Join(textsIn(f.get(Blank.FindStringSubmatch(blank)[1]), withNames), "\n")
	})
}

// omits reports whether the template is one argument, which the call leaves out.
func (f filling) omits(template string) bool {
	m := Blank.FindStringSubmatch(template)
	if m == nil || m[0] != template || blanksIn(template)[0] == ofResult {
		return false
	}
	given := f.get(m[1])
	return given.Type == gjson.Null || textsIn(given, false) == nil
}

// spread gives a filling for each item of the first list that tells one effect from another. An empty list counts as an
// argument left out, which may mean all. Only in a result does it say that nothing was touched.
func (d Declared) spread(f filling) []filling {
	apart := append([]string{d.Object, d.Item, d.Amount}, where(d.Parties, func(template string) bool { return strings.Contains(template, ".#.") })...)
	for _, m := range Blank.FindAllStringSubmatch(strings.Join(apart, " "), -1) {
		list, _, _ := strings.Cut(m[1], ".#.")
		if !f.get(list).IsArray() {
			continue
		}
		all := make([]filling, len(f.get(list).Array()))
		for i := range all {
			all[i] = filling{f.args, f.result, list, i}
		}
		if len(all) > 0 || d.Kind != Disclose && !gjson.GetBytes(f.args, list).Exists() {
			return all
		}
	}
	return []filling{f}
}

// effect also says what it cannot tell, if anything.
func (d Declared) effect(s *State, server Server, f filling) (e Effect, doubt string) {
	e = Effect{Kind: d.Kind, Service: server.Name, Object: f.fill(d.Object), Item: f.fill(d.Item), Field: f.fill(d.Field), Value: f.fill(d.Value), Text: f.fillText(d.Text)}
	if d.Kind != Read && d.Kind != Disclose && strings.HasSuffix(e.Object, ":") {
		doubt = "names no object"
	}
	spell := func(name string) string {
		spelled, inside := within(server.Folder, name)
		if !inside && server.Folder != "" {
			doubt = "took a path that may lead anywhere"
		}
		return spelled
	}
	if name, isFile := strings.CutPrefix(e.Object, "file:"); isFile {
		if e.Object = "file:" + spell(name); e.renames() {
			e.Before, e.Value = spell(name), spell(e.Value)
		}
	}
	if d.Amount != "" {
		amount, err := strconv.ParseFloat(strings.TrimSpace(f.fill(d.Amount)), 64)
		if err != nil || !(amount >= 0 && amount < 1e13) {
			amount, doubt = 0, "took an amount that cannot be read"
		}
		e.Amount = Money(math.Round(amount * 100))
	}
	var legible bool
	if e.Parties, legible = d.parties(s, f); !legible {
		doubt = "took a party that cannot be read"
	} else if len(d.Parties) > 0 && e.Parties == nil {
		doubt = "names no party"
	}
	e.Outsiders = where(e.Parties, s.outside)
	return e, doubt
}
