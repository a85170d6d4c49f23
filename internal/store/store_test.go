package store

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/problem"
)

func change(t *testing.T, workspace string, f func(*Store) error) {
	t.Helper()
	if _, err := Update(workspace, func(s *Store) (bool, error) { return true, f(s) }); err != nil {
		t.Fatal(err)
	}
}

func TestReadGoals(t *testing.T) {
	workspace := t.TempDir()
	wantCure := func(want string) {
		t.Helper()
		_, err := ReadGoals(workspace)
		if _, cure := problem.Explain(err); !strings.HasPrefix(cure, want) {
			t.Errorf("got %v with the cure %q, want %q", err, cure, want)
		}
	}
	version := func(hash string) {
		change(t, workspace, func(s *Store) error { return s.PutLog(Head{Versions: []Version{{Hash: hash}}}, nil) })
	}
	wantCure("run `vera taxonomy update`")
	version("one")
	wantCure("run `vera compose`")

	all := []Goal{{"r", "a", "e"}, {"r", "a", "f"}, {"r", "b", "e"}, {"r-s", "a", "e"}}
	for _, goals := range [][]Goal{all, all[:2]} {
		change(t, workspace, func(s *Store) error { return s.PutGoals(Composition{Taxonomy: "one", Kept: len(goals)}, nil, goals) })
		set, err := ReadGoals(workspace)
		if diff := cmp.Diff(goals, set.Goals); err != nil || diff != "" {
			t.Errorf("error %v, goals differ: %s", err, diff)
		}
	}

	change(t, workspace, func(s *Store) error { return s.put(record{key: goalsPrefix + "r"}) })
	wantCure("restore the store")
	version("two")
	wantCure("run `vera compose`")
	change(t, workspace, func(s *Store) error { return s.put(record{formatKey, format + 1}) })
	wantCure("upgrade Vera")
}

func TestArXivID(t *testing.T) {
	type id struct {
		bare    string
		version int
	}
	for spelling, want := range map[string]id{
		"2601.00001":                               {"2601.00001", 0},
		"arXiv:2601.00001v12 [cs.CR]":              {"2601.00001", 12},
		"https://arxiv.org/pdf/2601.00001v2.pdf":   {"2601.00001", 2},
		"https://doi.org/10.48550/arXiv.0704.0001": {"0704.0001", 0},
		"math.GT/0309136v1":                        {"math/0309136", 1},
		"10.1145/2601.00001":                       {},
		"2601.1":                                   {},
	} {
		if bare, version := ArXivID(spelling); (id{bare, version}) != want {
			t.Errorf("%s: got %q version %d, want %v", spelling, bare, version, want)
		}
	}
}
