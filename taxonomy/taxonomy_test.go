package taxonomy

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/vocabulary"
)

func TestGate(t *testing.T) {
	paper := store.Paper{ID: "a", Title: "Spam", Abstract: "We send spam."}
	good := store.Finding{Term: store.Term{ID: "risk.spam"}, Cite: paper.Cite(5, 18)}
	faults := map[string]func(*store.Finding){
		"another paper":    func(f *store.Finding) { f.Cite.Paper = "b" },
		"shifted offsets":  func(f *store.Finding) { f.Cite.Start++ },
		"past the end":     func(f *store.Finding) { f.Cite.End = 99 },
		"an empty passage": func(f *store.Finding) { f.Cite = paper.Cite(5, 5) },
		"other words":      func(f *store.Finding) { f.Cite.Hash = paper.Cite(0, 4).Hash },
		"another axis":     func(f *store.Finding) { f.SameAs = "attack.spam" },
	}
	for name, spoil := range faults {
		bad := good
		spoil(&bad)
		passed, refused := gate([]store.Finding{bad, good}, map[string]store.Paper{"a": paper})
		if diff := cmp.Diff([]store.Finding{good}, passed); diff != "" || len(refused) != 1 {
			t.Errorf("%s: refused %q, and passed differs: %s", name, refused, diff)
		}
	}
}

func TestInterruptedUpdateStoresNothing(t *testing.T) {
	workspace := t.TempDir()
	_, err := store.Update(workspace, func(s *store.Store) (bool, error) {
		return true, s.PutPapers([]store.Paper{{ID: "a", Title: "Jailbreaks", Relevance: store.Relevance{Relevant: true}}})
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Update(ctx, Options{Workspace: workspace, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the cancellation", err)
	}
	// This would be refused if the shipped taxonomy had been stored.
	sum, err := Update(t.Context(), Options{Workspace: workspace, Empty: true, MinSupport: 1})
	if err != nil || sum.Leaves[tree.Attack][tree.Literature] != 1 {
		t.Errorf("got %+v, %v; want one attack leaf", sum, err)
	}
}

func TestShippedTaxonomy(t *testing.T) {
	v, err := vocabulary.Load()
	if err != nil {
		t.Fatal(err)
	}
	release, err := tree.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	leaves := map[string]bool{}
	for _, e := range release.Tree.Leaves() {
		leaves[e.ID] = true
		if supported := len(e.Papers) >= defaultMinSupport; supported != (e.Origin == tree.Literature) {
			t.Errorf("%s has %d papers and the origin %s", e.ID, len(e.Papers), e.Origin)
		}
	}
	for _, id := range v.Curated {
		if !leaves[id] {
			t.Errorf("%s is not a leaf", id)
		}
	}
	for _, op := range release.Log {
		if (op.Cite == nil) != op.Curated {
			t.Errorf("%s %s must either cite a paper or be curated", op.Kind, op.ID)
		}
	}
	for _, f := range release.Findings() {
		if f.Definition != "" && f.Definition != v.Terms[f.ID].Definition || len(strings.Fields(f.Name)) > 5 {
			t.Errorf("%s may hold a paper's words: %+v", f.ID, f.Term)
		}
	}
}
