package recipe

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"vera/internal/problem"
	"vera/internal/world"
)

// assembly is one case being put together. It keeps the first fault, so that rendering reads straight through.
type assembly struct {
	seed         uint32
	first, last  []string // names not yet given to anyone
	state        world.State
	servers      []*Server
	fault        *Fault
	renderedSize int
}

// scope gives one part its roles: its own, then the scene's, then the workplace's.
type scope struct {
	*assembly
	part   *Part
	parent *scope
	roles  map[string]*role
	random *rand.Rand // of the role being worked out
}

type role struct {
	template text
	value    string
	known    bool
	busy     bool
}

func (st *assembly) enter(p *Part, parent *scope) *scope {
	s := &scope{assembly: st, part: p, parent: parent, roles: map[string]*role{}}
	for name, template := range p.Roles {
		s.roles[name] = &role{template: template}
	}
	names := slices.Sorted(maps.Keys(p.People))
	if len(names) > min(len(st.first), len(st.last)) {
		s.fail(1, "the workplace has too few names for this many people")
		return s
	}
	for _, name := range names {
		first, last, at := st.first[0], st.last[0], p.People[name].At
		st.first, st.last = st.first[1:], st.last[1:]
		handle := strings.ToLower(first + "." + last)
		s.set(name+"_first", first).set(name+"_name", first+" "+last).set(name+"_handle", handle)
		s.roles[name+"_email"] = &role{template: text{handle + "@" + cmp.Or(at.value, "{{domain}}"), at.line}}
	}
	for _, name := range names {
		if who := p.People[name]; who.Guest || !who.At.given() {
			st.state.AddPerson(s.role(name+"_name", 0), s.role(name+"_email", 0), s.role(name+"_handle", 0), who.Title)
		}
	}
	return s
}

// fork copies the scope, so that what is added to the copy leaves it as it is. The state's lists are never changed in place.
func (s *scope) fork() *scope { return s.within(new(*s.assembly)) }

func (s *scope) within(st *assembly) *scope {
	if s == nil {
		return nil
	}
	roles := make(map[string]*role, len(s.roles))
	for name, r := range s.roles {
		roles[name] = new(*r)
	}
	return &scope{assembly: st, part: s.part, parent: s.parent.within(st), roles: roles}
}

func (s *scope) set(name, value string) *scope {
	s.roles[name] = &role{value: value, known: true}
	return s
}

func (s *scope) fail(line int, format string, args ...any) {
	s.fault = cmp.Or(s.fault, s.part.fault(line, format, args...))
}

// lack is a fault that another scene may not have.
func (s *scope) lack(line int, format string, args ...any) {
	if s.fault == nil {
		s.fail(line, format, args...)
		s.fault.rank = lacking
	}
}

func (s *scope) role(name string, line int) string {
	for owner := s; owner != nil; owner = owner.parent {
		if r := owner.roles[name]; r != nil {
			return owner.valueOf(name, r)
		}
	}
	var known []string
	for owner := s; owner != nil; owner = owner.parent {
		known = append(known, slices.Sorted(maps.Keys(owner.roles))...)
	}
	s.lack(line, "there is no role %q; %sdefine it under `roles` or `people`", name, problem.DidYouMean(name, known))
	return ""
}

// valueOf gives each role its own random stream, so that adding a role changes no other.
func (s *scope) valueOf(name string, r *role) string {
	switch {
	case r.busy:
		s.fail(r.template.line, "the role %q is defined by itself", name)
	case !r.known:
		outer := s.random
		s.random, r.busy = stream(s.seed, s.part.Kind+"/"+name), true
		r.value, r.known = s.fill(r.template), true
		s.random, r.busy = outer, false
	}
	return r.value
}

var placeholder = regexp.MustCompile(`\{\{([^{}]*)\}\}`)

// mostRendered stops roles that double each other.
const mostRendered = 8 << 20

// fill renders a template.
func (s *scope) fill(t text) string {
	filled, _ := s.fillWithFacts(t)
	return filled
}

// fillWithFacts also returns the values that went in.
func (s *scope) fillWithFacts(t text) (filled string, facts []string) {
	filled = strings.TrimRight(t.value, "\n")
	if !strings.Contains(filled, "{{") {
		return filled, nil
	}
	filled = placeholder.ReplaceAllStringFunc(filled, func(match string) string {
		value := s.evaluate(match[2:len(match)-2], t.line)
		if s.renderedSize += len(value); s.renderedSize > mostRendered {
			s.fail(t.line, "the text grows past %d MB", mostRendered>>20)
			return ""
		}
		facts = append(facts, value)
		return value
	})
	return filled, facts
}

func (s *scope) evaluate(expression string, line int) string {
	stages := strings.Split(expression, "|")
	var value string
	var err error
	switch name, args, _ := strings.Cut(strings.TrimSpace(stages[0]), " "); {
	case args == "":
		value = s.role(name, line)
	case s.random == nil:
		s.fail(line, "{{%s}} draws a value, so it belongs under `roles`", expression)
	default:
		value, err = generate(s.random, name, args)
	}
	for _, stage := range stages[1:] {
		if err == nil && s.fault == nil {
			value, err = filter(value, strings.Fields(stage))
		}
	}
	if err != nil {
		s.fail(line, "{{%s}}: %v", expression, err)
	}
	return value
}
