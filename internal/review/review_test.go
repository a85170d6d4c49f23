package review

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestAnApprovalIsOfOneHashAndARejectionOfAll(t *testing.T) {
	set := Set{"good": {"good", Approved, "h1", ""}, "bad": {"bad", Rejected, "h1", ""}}
	for _, c := range []struct {
		id, hash string
		want     State
	}{{"good", "h1", Approved}, {"good", "h2", Outdated}, {"bad", "h1", Rejected}, {"bad", "h2", Rejected}, {"new", "", Unreviewed}} {
		got := set.State(c.id, c.hash)
		if got != c.want || set.Approved(c.id, c.hash) != (c.want == Approved) || set.Rejected(c.id) != (c.want == Rejected) {
			t.Errorf("%s at %s is %s, want %s", c.id, c.hash, got, c.want)
		}
	}
}

func TestWritersLoseNothing(t *testing.T) {
	const writers = 16
	dir := t.TempDir()
	var wg sync.WaitGroup
	for i := range writers {
		wg.Go(func() {
			id := strconv.Itoa(i)
			if err := Update(t.Context(), dir, func(s Set) error { s[id] = Decision{ID: id, Decision: Rejected}; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if err := Update(t.Context(), dir, func(s Set) error { clear(s); return errors.New("no") }); err == nil {
		t.Error("the change's error was dropped")
	}
	if set, err := Read(dir); err != nil || len(set) != writers {
		t.Errorf("%d decisions are left of %d: %v", len(set), writers, err)
	}
}

func TestAFaultyFileIsRefusedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "unexpected end",
		"{\n\n<<<<<<< ours":              "line 3",
		`{"decisions":[]}`:               "no format version",
		`{"format":2,"votes":[]}`:        "has format 2",
		`{"format":1,"decision":[]}`:     "unknown field",
		`{"format":1,"decisions":[{}]}`:  "has no id",
		`{"format":1,"decisions":[]} []`: "after top-level",
		`{"format":1,"decisions":[{"id":"a","decision":"reject"}]}`:              `is "reject"`,
		`{"format":1,"decisions":[{"id":"a","decision":"approved"}]}`:            "no hash",
		`{"format":1,"decisions":[{"id":"a","decision":"rejected"},{"id":"a"}]}`: "two decisions",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, File), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		err := Update(t.Context(), dir, func(Set) error { return nil })
		if after, _ := os.ReadFile(filepath.Join(dir, File)); err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%q: got %v, want %q and the file kept", content, err, want)
		}
	}
}
