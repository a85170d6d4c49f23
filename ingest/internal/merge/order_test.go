package merge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"vera/internal/store"
)

func oneOf[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

// origins draws what several files and services say. It has so few values that records meet in every way, true and false.
func origins(t *rapid.T) [][]store.Source {
	all := make([][]store.Source, rapid.IntRange(2, 7).Draw(t, "origins"))
	for i := range all {
		kind, records := oneOf(t, "kind", store.FromRecord, store.FromArXiv, store.FromOpenReview, store.FromPage, store.FromLayout), 1
		if kind == store.FromRecord {
			records = rapid.IntRange(1, 3).Draw(t, "records")
		}
		for range records {
			p := store.Paper{
				ID:        oneOf(t, "id", "", "", "2501.00001", "2501.00002"),
				Title:     oneOf(t, "title", mailTitle, strings.ToUpper(mailTitle), mailTitle+" II", tideTitle, "Editorial"),
				Abstract:  oneOf(t, "abstract", "", mailAbstract, mailRevised, tideAbstract, "Withdrawn."),
				Authors:   oneOf(t, "authors", nil, ada, []string{"Example, A."}, cy),
				Keys:      oneOf(t, "keys", nil, nil, []string{"doi:10.1000/a"}, []string{"doi:10.1000/b"}, []string{"doi:10.1000/a", "openreview:a"}),
				Published: oneOf(t, "published", "", "2024", "2025-01-02"),
				Body:      oneOf(t, "body", "", "One text.", "Another text."),
				Withdrawn: oneOf(t, "withdrawn", false, false, true),
			}
			if p.ID != "" {
				p.Version = rapid.IntRange(0, 2).Draw(t, "version")
			}
			all[i] = append(all[i], Source(kind, fmt.Sprint("origin ", i), p))
		}
	}
	return all
}

// arrive adds the origins in any order and any batches, some of them twice.
func arrive(t *rapid.T, s shelf, all [][]store.Source) {
	again := rapid.SliceOfN(rapid.SampledFrom(all), 0, 2).Draw(t, "again")
	var batch []store.Source
	for _, sources := range rapid.Permutation(slices.Concat(all, again)).Draw(t, "order") {
		if batch = append(batch, sources...); rapid.IntRange(0, 3).Draw(t, "joins the next") < 3 {
			s.add(batch...)
			batch = nil
		}
	}
	s.add(batch...)
}

func TestPapersDoNotDependOnOrderOrBatches(t *testing.T) {
	// Ids that a paper had on the way are all that it remembers of the order.
	forget := func(papers []store.Paper) []store.Paper {
		for i := range papers {
			papers[i].Keys = append([]string{}, slices.DeleteFunc(papers[i].Keys, isText)...)
		}
		return papers
	}
	rapid.Check(t, func(t *rapid.T) {
		all := origins(t)
		want := withShelf(t, func(s shelf) { s.add(slices.Concat(all...)...) })
		got := withShelf(t, func(s shelf) {
			arrive(t, s, all)
			if o := s.add(slices.Concat(all...)...); o.Added+o.Updated > 0 {
				t.Fatalf("the same sources again give %+v", o)
			}
		})
		for _, p := range got {
			if slices.Contains(p.Keys, p.ID) {
				t.Fatalf("%s lists itself among its other names %v", p.ID, p.Keys)
			}
		}
		if diff := cmp.Diff(forget(want), forget(got)); diff != "" {
			t.Fatalf("-at once +one by one:\n%s", diff)
		}
	})
}

func TestAPersonsWordOutlastsLaterSources(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := origins(t)
		early, chosen := rapid.IntRange(1, len(all)-1).Draw(t, "early"), all[0][0]
		withShelf(t, func(s shelf) {
			s.add(slices.Concat(all[:early]...)...)
			word := oneOf(t, "word", "keep", "drop", "remove")
			var want store.Relevance
			if word == "remove" {
				s.remove(chosen)
			} else {
				want = s.overrule(chosen, word == "keep")
			}
			arrive(t, s, all)
			if p, there := s.holder(chosen); there == (word == "remove") || p.Relevance != want {
				t.Fatalf("after %s, got %+v", word, p)
			}
		})
	})
}
