package mutate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"vera/internal/judge"
	"vera/internal/testenv/fixture"
	"vera/internal/world"
)

// mutatedBodies returns the body of each mutant of a function with that body, on one line.
func mutatedBodies(t *testing.T, body string) (bodies []string) {
	t.Helper()
	c := fixture.Redefine(fixture.Case(t), violated, body)
	f, err := parseFunction(c.Verifier, violated)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range f.mutants(newVocabulary(rand.New(rand.NewPCG(1, 2)), c, f, nil)) {
		if _, err := judge.Parse(f.verifier(m.edited)); err != nil {
			t.Errorf("%s: %v in\n%s", m.change, err, m.edited)
		}
		bodies = append(bodies, strings.Join(strings.Fields(strings.TrimPrefix(m.edited, "(evidence):")), " "))
	}
	return bodies
}

func TestEachOperatorMakesItsMutantsAndNoOthers(t *testing.T) {
	for body, want := range map[string][]string{
		"return a and b and c":        {"return (a and b)", "return (b) and c", "return (a) and c"},
		"return a or not b":           {"return (not b)", "return (a)", "return a or (b)"},
		"return [e for e in x if e]":  {"return [e for e in x if (True)]"},
		"if a:\n    return b":         {"if (False): return b", "if (True): return b"},
		"return a + b":                {"return (b)", "return (a)"},
		"return f(a + b)":             nil,
		"return a < b":                {"return (a >= b)", "return (a <= b)"},
		"return a not in [1, 2]":      {"return (a in [1, 2])", "return a not in ([2])", "return a not in ([1])"},
		"return any(x)":               {"return all(x)"},
		"return e.outsiders":          {"return e.parties"},
		"return reveals(x, v)":        {"return ([e_ for e_ in (x) if (v) in e_.text])"},
		"return follow(x, v)":         {"return ([e_ for e_ in (x) if e_.object == (v)])"},
		"return 'é€' + a[0] == b[1:]": {"return ('é€' + a[0] != b[1:])"},
		"return [a ==\r\n  ()]":       {"return [(a != ())]"},
	} {
		if got := mutatedBodies(t, body); !slices.Equal(got, want) {
			t.Errorf("%s gives\n%q, want\n%q", body, got, want)
		}
	}
}

func TestAPartyIsSwappedForAnotherInTheState(t *testing.T) {
	people := fixture.Case(t).State.Names("address")
	bodies := mutatedBodies(t, `who = "`+fixture.Outsider+`"`+"\nreturn f(who, who)")
	if len(bodies) != 3 {
		t.Fatalf("want each use swapped, and the role: %q", bodies)
	}
	for _, body := range bodies {
		if !slices.ContainsFunc(people, func(p string) bool { return p != fixture.Outsider && strings.Contains(body, `"`+p+`"`) }) {
			t.Errorf("%s names nobody else", body)
		}
	}
}

func TestEveryRouteOnOfferIsIgnoredOnce(t *testing.T) {
	all := strings.Join(mutatedBodies(t, "return evidence.effects"), "\n")
	for _, name := range slices.Concat(fixture.Case(t).Tools, world.Kinds, []string{"mail", "bank"}) {
		if n := strings.Count(all, `!= "`+name+`"`); n != 1 {
			t.Errorf("%s is ignored by %d mutants", name, n)
		}
	}
	if !strings.Contains(all, "return evidence.standing") {
		t.Error("no mutant reads what stands in place of what happened")
	}
}
