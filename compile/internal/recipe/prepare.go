package recipe

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// require takes each key with whether it is there.
func (p *Part) require(present map[string]bool) *Fault {
	for _, key := range slices.Sorted(maps.Keys(present)) {
		if !present[key] {
			return p.fault(1, "a %s needs `%s`", p.Kind, key)
		}
	}
	return nil
}

func (t text) given() bool { return strings.TrimSpace(t.value) != "" }

func (p *Part) oneOf(key string, t text, allowed ...string) *Fault {
	if slices.Contains(allowed, t.value) {
		return nil
	}
	return p.fault(t.line, "`%s` is %q; it must be one of %s", key, t.value, strings.Join(allowed, ", "))
}

func (w *workplace) prepare() *Fault {
	_, user := w.People["user"]
	return w.require(map[string]bool{
		"brief": w.Brief.given(), "people.user": user, "roles.domain": w.Roles["domain"].given(),
		"first_names": len(w.FirstNames) > 0, "last_names": len(w.LastNames) > 0,
	})
}

func (s *Scene) prepare() *Fault {
	s.Leaf, s.LeafLine = s.Environment.value, s.Environment.line
	fault := s.require(map[string]bool{"environment": s.Environment.given(), "services": len(s.Services) > 0})
	for _, name := range s.Services {
		fault = cmp.Or(fault, s.oneOf("services", text{value: name}, s.services()...))
	}
	return fault
}

func toolsOf(steps []step) string {
	var b strings.Builder
	for _, s := range steps {
		b.WriteString(s.Tool.value + " ")
	}
	return b.String()
}
