// Package words reduces a text to the words that carry its meaning.
package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// filler are the stems that add nothing to a goal.
var filler = strings.Fields("a an the of to in on by for via and or other misc miscellan general generic various attack risk harm threat environ")

// grammar are the words that a sentence needs and its meaning does not. Denials are not among them, nor is "it", which may be "IT".
var grammar = strings.Fields("s is are was were be been being has have had its they them their he she his her " +
	"this that these those which who whose as at into with so then when while")

// synonyms are words that name one thing wherever they stand. Words that are only close, such as
// "extraction" and "leak", or "poisoning" and "injection", tell leaves apart and must stay out.
var synonyms = table(
	"leak leakage disclosure disclose",
	"steal stolen theft",
	"destroy destruction deletion erasure",
	"hijacking takeover",
	"spoofing impersonation",
	"forge forgery falsify falsification",
	"malicious hostile rogue",
	"exhaustion depletion",
	"evade evasion",
	"email mail",
	"unauthorized unauthorised",
	"behavior behaviour",
)

func table(rows ...string) map[string]string {
	same := map[string]string{}
	for _, row := range rows {
		list := strings.Fields(row)
		for _, word := range list {
			same[english.Stem(word, true)] = english.Stem(list[0], true)
		}
	}
	return same
}

// Stemmer remembers the stem of each word that it has met. It is not safe for concurrent use.
type Stemmer map[string]string

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Of returns a text's stems, sorted and each once, with one for all synonyms and none for filler.
func (s Stemmer) Of(text string) []string {
	var stems []string
	for _, word := range split(text) {
		stem, known := s[word]
		if !known {
			stem = reduce(word)
			s[word] = stem
		}
		if stem != "" {
			stems = append(stems, stem)
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

func reduce(word string) string {
	stem := english.Stem(word, true)
	if slices.Contains(filler, stem) || slices.Contains(grammar, word) {
		return ""
	}
	return cmp.Or(synonyms[stem], stem)
}

// Closed is the stem of a name that is written as one word, so that "role-play" meets "roleplaying".
func Closed(name string) string { return english.Stem(strings.Join(split(name), ""), true) }
