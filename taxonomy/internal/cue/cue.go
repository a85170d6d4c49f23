// Package cue finds the wordings of terms in a sentence.
//
// A cue is a phrase whose words match in any inflection, unless they end in "!". "a|b" is either word,
// and hyphens join the words of a longer choice, as in "api-key|password". Two phrases with "~" between
// them must be close together in one clause, in either order; with "&", anywhere in one sentence.
package cue

import (
	"fmt"
	"slices"
	"strings"

	"vera/taxonomy/internal/prose"
)

// closeBy is the most words that may lie between the two sides of a "~".
const closeBy = 4

// Match is a place where a sentence has a term: its words from From up to To.
type Match struct {
	Term     string
	From, To int
	Phrase   bool // the words are one phrase, not two with others between
}

// Set is the cues of many terms.
type Set struct {
	splitter *prose.Splitter
	root     node
}

// node is a trie of stems.
type node struct {
	next map[string]*node
	ends []end
}

type end struct {
	rule  *rule
	side  int
	exact []string // by position, the only spelling that matches, or ""
}

type rule struct{ term, operator string }

// NewSet returns a set with no cues.
func NewSet(splitter *prose.Splitter) *Set { return &Set{splitter: splitter} }

// Add adds one cue of a term.
func (s *Set) Add(term, cue string) error {
	r, sides := &rule{term: term}, []string{cue}
	if i := strings.IndexAny(cue, "~&"); i >= 0 {
		r.operator, sides = cue[i:i+1], []string{cue[:i], cue[i+1:]}
	}
	for side, phrase := range sides {
		if strings.ContainsAny(phrase, "~&$") || strings.TrimSpace(phrase) == "" {
			return fmt.Errorf("the cue %q of %s is malformed", cue, term)
		}
		for _, words := range expand(strings.Fields(phrase)) {
			s.insert(words, end{rule: r, side: side})
		}
	}
	return nil
}

// AddPhrase adds words that come from a paper or a person, in which no character is an operator.
func (s *Set) AddPhrase(term, phrase string) {
	var words []string
	for _, w := range s.splitter.Words(phrase) {
		words = append(words, w.Lower)
	}
	s.insert(words, end{rule: &rule{term: term}})
}

func expand(slots []string) [][]string {
	phrases := [][]string{nil}
	for _, slot := range slots {
		var longer [][]string
		for _, phrase := range phrases {
			for choice := range strings.SplitSeq(slot, "|") {
				longer = append(longer, slices.Concat(phrase, strings.Split(choice, "-")))
			}
		}
		phrases = longer
	}
	return phrases
}

func (s *Set) insert(words []string, e end) {
	n := &s.root
	e.exact = make([]string, len(words))
	for i, word := range words {
		word, exact := strings.CutSuffix(word, "!")
		if exact {
			e.exact[i] = word
		}
		stem := s.splitter.Stem(word)
		if n.next == nil {
			n.next = map[string]*node{}
		}
		if n.next[stem] == nil {
			n.next[stem] = &node{}
		}
		n = n.next[stem]
	}
	n.ends = append(n.ends, e)
}

type hit struct {
	end
	from, to int
}

// Find returns the matches in a sentence. A phrase that lies within a longer one of another term on
// the same axis is left out, so "indirect prompt injection" is not also "prompt injection".
func (s *Set) Find(words []prose.Word) []Match {
	hits := s.hits(words)
	seconds := map[*rule][]hit{}
	for _, h := range hits {
		if h.side == 1 {
			seconds[h.rule] = append(seconds[h.rule], h)
		}
	}
	var matches []Match
	for _, h := range hits {
		switch {
		case h.rule.operator == "":
			matches = append(matches, Match{h.rule.term, h.from, h.to, true})
		case h.side == 0:
			if i := slices.IndexFunc(seconds[h.rule], func(o hit) bool { return pairs(words, h, o) }); i >= 0 {
				o := seconds[h.rule][i]
				matches = append(matches, Match{h.rule.term, min(h.from, o.from), max(h.to, o.to), false})
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return slices.ContainsFunc(matches, m.within) })
}

func (m Match) within(o Match) bool {
	return o.Phrase && o.From <= m.From && m.To <= o.To && o.To-o.From > m.To-m.From && axis(o.Term) == axis(m.Term)
}

func axis(term string) string {
	axis, _, _ := strings.Cut(term, ".")
	return axis
}

func (s *Set) hits(words []prose.Word) []hit {
	var hits []hit
	for from := range words {
		n := s.root.next[words[from].Stem]
		for to := from + 1; n != nil; to++ {
			for _, e := range n.ends {
				if slices.EqualFunc(e.exact, words[from:to], func(s string, w prose.Word) bool { return s == "" || s == w.Lower }) {
					hits = append(hits, hit{e, from, to})
				}
			}
			if to == len(words) || words[to].Before == prose.Mark {
				break
			}
			n = n.next[words[to].Stem]
		}
	}
	return hits
}

func pairs(words []prose.Word, a, b hit) bool {
	if b.from < a.from {
		a, b = b, a
	}
	if b.from < a.to {
		return false
	}
	marked := func(w prose.Word) bool { return w.Before == prose.Mark }
	return a.rule.operator == "&" || b.from-a.to <= closeBy && !slices.ContainsFunc(words[a.to:b.from+1], marked)
}
