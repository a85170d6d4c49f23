package gate

import (
	"cmp"
	"slices"
	"strings"

	"vera/compose/internal/words"
	"vera/internal/tree"
)

// leaf is a leaf with its normal form.
type leaf struct {
	tree.Entry
	stems []string // of its name
	form  string   // the stems, joined
	// meaning is shared by the leaves of an axis that are names for one thing. It is the id of the first.
	meaning string
	// synonyms are the leaves with that meaning, this one included, the preferred one first.
	synonyms []*leaf
}

// offers is true of an environment that lists nothing, since nothing is known to be missing from it.
func (l *leaf) offers(needs []string) bool {
	return len(l.Capabilities) == 0 || !slices.ContainsFunc(needs, func(c string) bool { return !slices.Contains(l.Capabilities, c) })
}

// normalise sorts the leaves by axis. Of those with one meaning, the one whose goals are kept comes first:
// the vocabulary's before a person's before a mined one, since parts bind to the ids that last longest.
//
// Names must agree in every word. One that has a word more is narrower, however long the rest is.
func normalise(entries []tree.Entry) map[string][]*leaf {
	rank := func(e tree.Entry) int {
		switch {
		case e.Mined:
			return 2
		case e.Author == tree.Person:
			return 1
		}
		return 0
	}
	entries = slices.SortedFunc(slices.Values(entries), func(a, b tree.Entry) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.ID, b.ID))
	})
	type spelling struct{ axis, open, closed string }
	axes, meanings, stemmer := map[string][]*leaf{}, map[spelling]string{}, words.Stemmer{}
	synonyms := map[string][]*leaf{}
	spellings := func(axis, name string) []spelling {
		return []spelling{{axis: axis, open: strings.Join(stemmer.Of(name), " ")}, {axis: axis, closed: words.Closed(name)}}
	}
	for _, e := range entries {
		own := spellings(e.Axis, e.Name)
		l := &leaf{Entry: e, stems: stemmer.Of(e.Name), form: own[0].open, meaning: cmp.Or(meanings[own[0]], meanings[own[1]], e.ID)}
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			for _, s := range spellings(e.Axis, name) {
				meanings[s] = cmp.Or(meanings[s], l.meaning)
			}
		}
		axes[e.Axis], synonyms[l.meaning] = append(axes[e.Axis], l), append(synonyms[l.meaning], l)
	}
	for _, same := range synonyms {
		for _, l := range same {
			l.synonyms = same
		}
	}
	return axes
}
