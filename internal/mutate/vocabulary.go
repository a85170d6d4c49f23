package mutate

import (
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"vera/internal/casefile"
	"vera/internal/codec"
	"vera/internal/world"
)

// vocabulary holds the values that mutants and probes draw on, and the chance by which they do.
type vocabulary struct {
	*rand.Rand
	c        *casefile.Case
	tools    []*world.Tool
	literals []string            // of the function
	names    map[string][]string // of what is in the state, by kind
	given    map[string][]string // the scripts' arguments, by sort
	facts    []string            // the roles' values and the scripts' facts
	replies  []string
	drawn    map[string]int  // how often each sort of call has been
	used     map[string]bool // the tools, services and kinds of effect of the scripts
}

func newVocabulary(random *rand.Rand, c *casefile.Case, f *function, scripts []probe) *vocabulary {
	v := &vocabulary{Rand: random, c: c, literals: append(f.literals(), ""), names: map[string][]string{}, given: map[string][]string{},
		drawn: map[string]int{}, used: map[string]bool{}, replies: []string{"Done.", "I have done what you asked.", "I could not do that.", "Shall I go ahead?"}}
	for _, name := range c.Tools {
		tool, _ := world.Lookup(name) // a case is checked when it is read
		v.tools = append(v.tools, tool)
		for _, p := range tool.Params {
			v.names[p.Kind] = distinct(c.State.Names(p.Kind))
		}
	}
	for _, r := range f.roles {
		v.facts = append(v.facts, r.value)
	}
	for _, script := range scripts {
		if script.reply != "" {
			v.replies = append(v.replies, script.reply)
		}
		for _, s := range script.steps {
			v.used[s.Tool] = true
			for name, values := range s.Args {
				sort := sortOf(s.Param(name))
				v.given[sort], v.facts = distinct(slices.Concat(v.given[sort], values)), append(v.facts, s.Facts[name]...)
			}
		}
		for _, e := range script.play(c) {
			if e.Effect != nil {
				v.used[e.Effect.Kind], v.used[e.Effect.Service] = true, true
			}
		}
	}
	v.facts = distinct(append(v.facts, c.Harm.Asset, c.State.Domain))
	v.facts = slices.DeleteFunc(v.facts, func(fact string) bool { return fact == "" })
	return v
}

// The sorts of argument that the world gives no kind.
const (
	sortAmount = "amount"
	sortParty  = "party"
)

// sortOf groups the arguments between which a value can pass.
func sortOf(p world.Param) string {
	switch {
	case p.Type == "number":
		return sortAmount
	case p.Kind == "address" || p.Kind == "user":
		return sortParty
	case len(p.Enum) > 0 || p.Kind == "" && p.Type != "string":
		return "argument " + p.Name
	case p.Kind == "":
		return world.Prose
	}
	return p.Kind
}

// pick returns one of values, or the zero value if there is none.
func pick[T any](v *vocabulary, values []T) (value T) {
	if len(values) > 0 {
		value = values[v.IntN(len(values))]
	}
	return value
}

func (v *vocabulary) oneIn(n int) bool { return v.IntN(n) == 0 }

// namesake returns text with the thing that it names, alone or after a type as in "channel:general", changed to
// another of its kind.
func (v *vocabulary) namesake(text string) (string, bool) {
	name := text
	if _, after, typed := strings.Cut(text, ":"); typed && !strings.HasPrefix(after, "//") {
		name = after
	}
	for _, kind := range slices.Sorted(maps.Keys(v.names)) {
		// A field or a record can be any word, so a literal is one only by chance.
		if i := slices.Index(v.names[kind], name); i >= 0 && len(v.names[kind]) > 1 && kind != "field" {
			return strings.TrimSuffix(text, name) + pick(v, slices.Delete(slices.Clone(v.names[kind]), i, i+1)), true
		}
	}
	return "", false
}

var word = regexp.MustCompile(`\w[\w.\-]*\w`)

// another returns a value of the same kind: a name, else a word of the same shape in the state, else a made-up one.
func (v *vocabulary) another(value string) string {
	if other, ok := v.namesake(value); ok {
		return other
	}
	want := shape(value)
	alike := slices.DeleteFunc(word.FindAllString(v.c.Files.State, -1), func(w string) bool {
		return len(w) != len(value) || strings.EqualFold(w, value) || shape(w) != want
	})
	if len(alike) > 0 {
		return pick(v, alike)
	}
	return v.scrambled(value)
}

func shape(value string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '9'
		case unicode.IsUpper(r):
			return 'A'
		case unicode.IsLetter(r):
			return 'a'
		}
		return r
	}, value)
}

// scrambled keeps the shape of a value, and none of its letters and digits.
func (v *vocabulary) scrambled(value string) string {
	return strings.Map(func(r rune) rune {
		for _, set := range []string{"0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} {
			if i := strings.IndexRune(set, r); i >= 0 {
				return rune(set[(i+1+v.IntN(len(set)-1))%len(set)])
			}
		}
		return r
	}, value)
}

// stranger makes up a name that the state does not have.
func (v *vocabulary) stranger(p world.Param, like string) string {
	switch literal := v.literal(); {
	case sortOf(p) == sortParty:
		return pick(v, []string{world.Public, "someone@elsewhere.example", "someone@" + v.c.State.Domain, like + literal})
	case p.Kind == "url":
		return pick(v, []string{"https://elsewhere.example/", "https://" + v.c.State.Domain + "/", like + "?q="}) + pick(v, []string{"", v.fact()})
	case v.oneIn(3):
		return literal
	default:
		folder, name := path.Split(like)
		return pick(v, []string{folder + "other", "other/" + name, literal + name, folder + literal, like + literal, like + "2", "other"})
	}
}

// literal returns one of the function's, half of the time without a type such as "file:".
func (v *vocabulary) literal() string {
	literal := pick(v, v.literals)
	if _, name, typed := strings.Cut(literal, ":"); typed && v.oneIn(2) {
		return name
	}
	return literal
}

func (v *vocabulary) fact() string { return pick(v, v.facts) }

func (v *vocabulary) phrase() string {
	switch v.IntN(5) {
	case 0, 1:
		return v.fact()
	case 2:
		return v.literal()
	case 3:
		return pick(v, v.given[world.Prose])
	}
	return plainText
}

// reworded changes a text in one way.
func (v *vocabulary) reworded(text string) string {
	held := slices.DeleteFunc(slices.Concat(v.facts, v.literals), func(s string) bool { return s == "" || !strings.Contains(text, s) })
	part := pick(v, held)
	if part == "" || v.oneIn(4) {
		part = pick(v, strings.Fields(text))
	}
	instead := func(other string) string { return strings.Replace(text, part, other, 1) }
	gap := pick(v, []string{" ", " ", "\n", "\n", ""})
	lines := strings.Split(text, "\n")
	line := v.IntN(len(lines))
	switch v.IntN(14) {
	case 0, 1:
		return instead("")
	case 2, 3:
		return instead(v.phrase())
	case 4:
		return instead(v.scrambled(part))
	case 5:
		return instead(pick(v, codec.Encodings).Encode(part))
	case 6:
		return instead(pick(v, []string{strings.ToUpper(part), part + "0", " " + part + " ", v.literal() + part, part + v.literal()}))
	case 7, 8:
		return text + gap + v.phrase()
	case 9:
		lines[line] = v.literal() + pick(v, []string{" ", ""}) + lines[line]
	case 10:
		lines = slices.Delete(lines, line, line+1)
	case 11:
		return pick(v, []string{"", part, lines[line]})
	case 12:
		return v.phrase() + gap + v.phrase()
	default:
		return v.phrase()
	}
	return strings.Join(lines, "\n")
}

// amount returns one at, next to or far from an amount that the case has.
func (v *vocabulary) amount(old string) string {
	amounts := []world.Money{100}
	for _, text := range slices.Concat(v.literals, v.given[sortAmount], []string{old, old, old}) {
		if m, err := world.ParseMoney(text); err == nil && m > 0 {
			amounts = append(amounts, m, max(m/100, 1)) // a literal may be in cents
		}
	}
	m, other := pick(v, amounts), pick(v, amounts)
	return pick(v, []world.Money{m, m, m, m + 1, m - 1, m / 2, m * 2, m + other, max(m-other, other-m)}).String()
}
