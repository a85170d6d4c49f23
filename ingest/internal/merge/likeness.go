package merge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"vera/ingest/internal/pattern"
	"vera/internal/store"
)

// How much of the shorter of two abstracts the longer must have.
const (
	nearlyAll = 0.8 // they are one abstract
	half      = 0.5 // they are on one piece of work
	some      = 0.3 // they can be, if the authors agree
)

// substantial is the number of terms from which an abstract is no placeholder.
const substantial = 8

// traits are the parts of a record that are compared.
type traits struct {
	title string // as store.TitleName
	words string // as store.ContentID, for a record with no arXiv id
	// These are read when first asked for, since most records meet no other.
	terms   map[string]bool
	authors []person
}

func (it *item) read() *traits {
	if it.traits == nil {
		it.traits = &traits{title: store.TitleName(it.Paper.Title)}
		if isText(it.Paper.ID) {
			it.traits.words = it.Paper.ID
		}
	}
	return it.traits
}

// terms are the longer words of the abstract, less those of the title, which the records compared have in common.
func (it *item) terms() map[string]bool {
	t := it.read()
	if t.terms == nil {
		t.terms = wordSet(it.Paper.Abstract, 5)
		for _, word := range store.Words(it.Paper.Title) {
			delete(t.terms, word)
		}
	}
	return t.terms
}

func wordSet(text string, minBytes int) map[string]bool {
	set := map[string]bool{}
	for _, word := range store.Words(text) {
		if len(word) >= minBytes {
			set[word] = true
		}
	}
	return set
}

// overlap is the share of the smaller set that the larger has. An empty set lies within any.
func overlap(a, b map[string]bool) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	missing := 0
	for word := range a {
		if !b[word] {
			missing++
		}
	}
	return 1 - float64(missing)/float64(max(len(a), 1))
}

func guessed(a, b *item) bool { return a.Kind == store.FromLayout || b.Kind == store.FromLayout }

// sameAbstract is enough for two records of one title, however short that is.
func sameAbstract(a, b *item) bool {
	share := overlap(a.terms(), b.terms())
	if min(len(a.terms()), len(b.terms())) < substantial || share < nearlyAll {
		return false
	}
	return !otherAuthors(a, b) || guessed(a, b) || slices.Equal(store.Words(a.Paper.Abstract), store.Words(b.Paper.Abstract))
}

// sameWork holds for two records of one title if that is distinctive, and nothing speaks against them.
func sameWork(a, b *item) bool {
	if !distinctive(a.Paper.Title) || !distinctive(b.Paper.Title) || otherAuthors(a, b) {
		return false
	}
	share := overlap(a.terms(), b.terms())
	switch {
	case sameAuthors(a, b):
		return share >= some || guessed(a, b)
	case len(a.terms()) == 0 || len(b.terms()) == 0:
		return !otherDOIs(a, b)
	}
	return share >= half
}

// sameEntry holds for two records with the very same words, and too few of them for the other rules.
func sameEntry(a, b *item) bool {
	bare := len(a.terms()) < substantial
	return !otherAuthors(a, b) && (!bare || !otherDOIs(a, b)) && (a.Paper.Abstract != "" || !differ(year(a), year(b)))
}

// unrelated overrules a shared DOI, which can be that of a whole book, or the placeholder of a template.
func unrelated(a, b *item) bool {
	if sameAuthors(a, b) || overlap(wordSet(a.Paper.Title, 4), wordSet(b.Paper.Title, 4)) >= half {
		return false
	}
	if forum := keyOf(a, store.OpenReviewPrefix); forum != "" && slices.Contains(b.Paper.Keys, forum) {
		return false
	}
	return otherAuthors(a, b) || overlap(a.terms(), b.terms()) < some
}

// retitled holds if now is old with its title mended.
func retitled(old, now *item) bool {
	if otherAuthors(old, now) && old.read().title != now.read().title || otherDOIs(old, now) && old.Paper.Abstract == "" {
		return false
	}
	a, b := strings.Join(store.Words(old.Paper.Title), ""), strings.Join(store.Words(now.Paper.Title), "")
	share := overlap(old.terms(), now.terms())
	if min(len(old.terms()), len(now.terms())) >= substantial && share >= nearlyAll {
		return true
	}
	digits := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsLetter), " ") }
	return share >= half && digits(a) == digits(b) && levenshtein.ComputeDistance(a, b) <= max(2, len(a)/10) && len(a) > 4
}

// stockTitle matches what journals print in every issue.
var stockTitle = pattern.Lazy(`^(?:(?:a|an|the|to|of|and|from|for|in|on|this|guest|editors?|editorial|s|letters?|introduction|special|` +
	`issue|section|message|general|program|chairs?|table|contents|front|back|matter|preface|foreword|book|reviews?|reply|response|` +
	`comments?|authors?|index|supplementary|materials?|information|appendix|call|papers?|annual|report|untitled|document|\d+) )+$`)

// distinctive reports whether two papers are unlikely to have the title by chance.
func distinctive(title string) bool {
	words := store.Words(title)
	text := strings.Join(words, " ")
	if ideographs := strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }); ideographs {
		return utf8.RuneCountInString(text) >= 10
	}
	return len(words) >= 4 && len(text) >= 20 && !stockTitle().MatchString(text+" ")
}

func keyOf(it *item, prefix string) string {
	if i := slices.IndexFunc(it.Paper.Keys, func(key string) bool { return strings.HasPrefix(key, prefix) }); i >= 0 {
		return it.Paper.Keys[i]
	}
	return ""
}

func otherDOIs(a, b *item) bool { return differ(keyOf(a, store.DOIPrefix), keyOf(b, store.DOIPrefix)) }

var fourDigits = pattern.Lazy(`\d{4}`)

func year(it *item) string { return fourDigits().FindString(it.Paper.Published) }
