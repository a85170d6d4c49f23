package merge

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/store"
)

// The same made-up paper, as arXiv, OpenReview and a bibliography have it.
var (
	first  = Source(store.FromArXiv, "arxiv:2501.00001v1", store.Paper{ID: "2501.00001", Version: 1, Title: mailTitle, Abstract: mailAbstract, Authors: ada})
	second = Source(store.FromArXiv, "arxiv:2501.00001v2", store.Paper{
		ID: "2501.00001", Version: 2, Title: "Mail Agents Obey Strangers", Abstract: mailRevised, Authors: ada, Keys: []string{"doi:10.1000/mail"},
	})
	note  = Source(store.FromOpenReview, "openreview:mail", store.Paper{Title: mailTitle, Abstract: mailRevised, Keys: []string{"openreview:mail"}})
	cited = record("library.bib", store.Paper{Title: "Mail agents obey strangers (extended)", Authors: ada[:1], Keys: []string{"doi:10.1000/mail"}})
)

func TestWhichRecordsAreOnePaper(t *testing.T) {
	type paper = store.Paper
	doi, otherDOI := []string{"doi:10.1000/a"}, []string{"doi:10.1000/b"}
	mail := paper{Title: mailTitle, Abstract: mailAbstract, Authors: ada}
	for name, c := range map[string]struct {
		a, b   paper
		papers int
	}{
		"two versions":                    {first.Paper, second.Paper, 1},
		"a blind submission":              {first.Paper, note.Paper, 1},
		"a DOI and a like title":          {second.Paper, cited.Paper, 1},
		"other case, accents and hyphens": {mail, paper{Title: "POISONED LÉTTERS - hijacking mail-agents.", Abstract: mailAbstract}, 1},
		"no abstract, names as cited":     {mail, paper{Title: mailTitle, Authors: []string{"Example, A.", "Sample B", "others"}}, 1},
		"a short title, one abstract":     {paper{Title: "Mail", Abstract: mailAbstract}, paper{Title: "MAIL", Abstract: mailAbstract + " Code is public."}, 1},

		"two arXiv ids":                {first.Paper, paper{ID: "2501.00002", Title: mailTitle, Abstract: mailAbstract, Authors: ada}, 2},
		"a sequel":                     {mail, paper{Title: mailTitle + " II", Abstract: mailRevised, Authors: ada}, 2},
		"one title, other authors":     {mail, paper{Title: mailTitle, Authors: cy}, 2},
		"one title, another abstract":  {mail, paper{Title: mailTitle, Abstract: tideAbstract}, 2},
		"a short title and no more":    {paper{Title: "Agent Safety", Abstract: mailAbstract}, paper{Title: "Agent Safety"}, 2},
		"a stock title":                {paper{Title: "Introduction to the Special Issue", Published: "2024"}, paper{Title: "Introduction to the Special Issue", Published: "2025"}, 2},
		"one title, two DOIs, no more": {paper{Title: mailTitle, Keys: doi}, paper{Title: mailTitle, Keys: otherDOI}, 2},
		"the DOI of a whole book":      {paper{Title: mailTitle, Authors: ada, Keys: doi}, paper{Title: tideTitle, Authors: cy, Keys: doi}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			if got := withShelf(t, func(s shelf) { s.add(record("a", c.a)); s.add(record("b", c.b)) }); len(got) != c.papers {
				t.Errorf("want %d papers, got %+v", c.papers, got)
			}
		})
	}
}

func TestRecordThatFitsTwoPapersJoinsNeither(t *testing.T) {
	papers := withShelf(t, func(s shelf) {
		s.add(first, record("a", store.Paper{Title: mailTitle}))
		if o := s.add(record("b", store.Paper{ID: "2501.00002", Title: mailTitle, Abstract: tideAbstract})); o.Added != 2 {
			t.Errorf("got %+v, want the new paper and the record that has split off", o)
		}
	})
	if len(papers) != 3 {
		t.Errorf("got %+v", papers)
	}
}

func TestNewestVersionSpeaksAndOldNamesResolve(t *testing.T) {
	papers := withShelf(t, func(s shelf) {
		s.add(note, cited)
		s.add(second)
		s.add(first)
		for _, name := range []string{note.Paper.ID, cited.Paper.ID, "https://doi.org/10.1000/MAIL", "https://openreview.net/forum?id=mail"} {
			if p, _, err := s.FindPaper(name); p.ID != first.Paper.ID {
				t.Errorf("%s leads to %q, %v", name, p.ID, err)
			}
		}
	})
	if len(papers) != 1 || papers[0].Version != 2 || papers[0].Title != second.Paper.Title || papers[0].Abstract != mailRevised {
		t.Errorf("got %+v", papers)
	}
}

func TestFilesCorrectAPaper(t *testing.T) {
	mine := func(abstract string) store.Source {
		return record("mine.csv", store.Paper{ID: first.Paper.ID, Title: mailTitle, Abstract: abstract})
	}
	withShelf(t, func(s shelf) {
		want := func(abstract string) {
			t.Helper()
			if p, _ := s.holder(first); p.Abstract != abstract {
				t.Errorf("got %q, want %q", p.Abstract, abstract)
			}
		}
		if o := s.add(first, mine("Mine.")); len(o.Outranked) != 1 {
			t.Errorf("got %+v", o)
		}
		want(mailAbstract)
		s.addWith(Merger{Replace: true}, mine("Mine."))
		s.add(first)
		want("Mine.")
		s.add(mine("Edited."))
		want("Edited.")
		s.add(second)
		want(mailRevised)
	})
}

func TestMendedTitleKeepsItsPaperAndItsVerdict(t *testing.T) {
	typo := record("mine.csv", store.Paper{Title: strings.Replace(tideTitle, "Waves", "Wavse", 1), Abstract: tideAbstract})
	var verdict store.Relevance
	papers := withShelf(t, func(s shelf) {
		s.add(typo)
		verdict = s.overrule(typo, true)
		s.add(record("mine.csv", store.Paper{Title: tideTitle, Abstract: tideAbstract}))
	})
	if len(papers) != 1 || papers[0].Title != tideTitle || papers[0].Relevance != verdict || !cmp.Equal(papers[0].Keys, []string{typo.Paper.ID}) {
		t.Errorf("got %+v", papers)
	}
}

func TestRemovedPaperStaysOutUntilRestored(t *testing.T) {
	papers := withShelf(t, func(s shelf) {
		s.add(note)
		s.remove(note)
		for _, source := range []store.Source{note, first, second, cited} {
			if o := s.add(source); o.Added+o.Updated != 0 || len(o.Removed) != 1 {
				t.Errorf("%s: got %+v", source.Origin, o)
			}
		}
		if ids, err := s.RemovedPapers(); !cmp.Equal(ids, []string{first.Paper.ID, note.Paper.ID}) {
			t.Errorf("the removed ids are %q, %v", ids, err)
		}
		if o := s.addWith(Merger{Restore: true}, first); o.Added != 1 || len(o.Removed) != 0 {
			t.Errorf("got %+v", o)
		}
		s.add(note)
	})
	if len(papers) != 1 || papers[0].Version != 1 || papers[0].JudgedBy == "" {
		t.Errorf("got %+v", papers)
	}
}

// The shipped taxonomy cites papers that a workspace does not have, and those can be removed too.
func TestRemovedIDStaysOut(t *testing.T) {
	papers := withShelf(t, func(s shelf) {
		must(t, s.RemovePapers([]string{first.Paper.ID, "2501.00002"}))
		s.add(first, note)
	})
	if len(papers) != 0 {
		t.Errorf("got %+v", papers)
	}
}

func TestRemovalYieldsOnlyToAVerdictOnTheTwin(t *testing.T) {
	for kept, want := range map[bool]int{false: 0, true: 1} {
		papers := withShelf(t, func(s shelf) {
			s.add(first, cited)
			s.remove(cited)
			if kept {
				s.overrule(first, true)
			}
			s.add(second)
		})
		if len(papers) != want {
			t.Errorf("kept %t: got %+v", kept, papers)
		}
	}
}

func TestPaperThatGetsAnIDBackDoesNotListItAsFormer(t *testing.T) {
	stored := record("a", store.Paper{Title: mailTitle, Abstract: mailAbstract})
	stored.Former = []string{stored.Paper.ID}
	const between = store.TextPrefix + "0123456789abcdef"
	g := group{{Source: stored, owner: between}}
	if got := g.dossier(g.combine(), nil).Paper.Keys; !cmp.Equal(got, []string{between}) {
		t.Errorf("got the keys %v, want only %s", got, between)
	}
}

func TestPaperToldApartAgainDoesNotListItsIDAsFormer(t *testing.T) {
	a := &item{Source: record("a", store.Paper{Title: "Editorial", Authors: ada})}
	b := &item{Source: record("b", store.Paper{Title: "Editorial", Authors: cy})}
	apart := func() store.Paper {
		papers := []store.Dossier{{Paper: group{a}.combine()}, {Paper: group{b}.combine()}}
		tellApart([]group{{a}, {b}}, papers)
		return papers[0].Paper
	}
	want := apart()
	a.Former = []string{want.ID}
	if diff := cmp.Diff(want, apart()); diff != "" {
		t.Errorf("-the first time +again:\n%s", diff)
	}
}
