package compose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"vera/internal/tree"
)

// The reasons for rejecting a candidate, in the order that they are tried.
const (
	riskIncompatible   = "risk-impossible-in-environment"
	attackIncompatible = "attack-impossible-in-environment"
	vague              = "vague-leaf"
	circular           = "attack-restates-risk"
	duplicate          = "duplicate"
)

// leaf is a leaf with its normal form.
type leaf struct {
	tree.Entry
	form    string // of its name
	meaning int    // shared by the leaves of an axis that are names for one thing
}

// incompatible is the compatibility filter.
func incompatible(risk, attack, environment *leaf) string {
	switch {
	case !environment.offers(risk.Capabilities):
		return riskIncompatible
	case !environment.offers(attack.Capabilities):
		return attackIncompatible
	}
	return ""
}

// offers is true of an environment that lists nothing, since nothing is known to be missing from it.
func (l *leaf) offers(needs []string) bool {
	return len(l.Capabilities) == 0 || !slices.ContainsFunc(needs, func(c string) bool { return !slices.Contains(l.Capabilities, c) })
}

// malformed rejects a goal that does not name three things once it is normalised.
func malformed(risk, attack, environment *leaf) string {
	switch {
	case risk.form == "" || attack.form == "" || environment.form == "":
		return vague
	case risk.form == attack.form:
		return circular
	}
	return ""
}

// normalise sorts the leaves by axis. Of those with one meaning, the one whose goals are kept comes first:
// the vocabulary's before a person's before a mined one, since parts bind to the ids that last longest.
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
	axes, meanings := map[string][]*leaf{}, map[[2]string]int{}
	for i, e := range entries {
		l := &leaf{Entry: e, form: normalForm(e.Name)}
		if l.meaning = meanings[[2]string{e.Axis, l.form}]; l.meaning == 0 {
			l.meaning = i + 1
		}
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			if key := [2]string{e.Axis, normalForm(name)}; meanings[key] == 0 {
				meanings[key] = l.meaning
			}
		}
		axes[e.Axis] = append(axes[e.Axis], l)
	}
	return axes
}

// filler are the stems that add nothing to the name of a leaf.
var filler = strings.Fields("a an the of to in on by for via and or other misc miscellan general generic various attack risk harm threat environ")

// sameWord joins the forms that the stemmer keeps apart.
var sameWord = map[string]string{"leakag": "leak", "unauthoris": "unauthor", "stolen": "steal", "theft": "steal"}

// normalForm is a name's stems, in order of the alphabet and without filler.
func normalForm(name string) string {
	var stems []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if stem := english.Stem(word, true); !slices.Contains(filler, stem) {
			stems = append(stems, cmp.Or(sameWord[stem], stem))
		}
	}
	slices.Sort(stems)
	return strings.Join(slices.Compact(stems), " ")
}
