package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// links may stand between a phrase and the "also known as" that follows it.
var links = strings.Fields(`is are was were been has have which that what it a an the just simply merely in fact essentially exactly
	as prior previous earlier other recent our be to`)

var denials = strings.Fields("not no never neither nor isn aren whether if")

// equations finds where a paper says that two phrases name one thing.
func (a *author) equations(p paper, namings []naming) []equation {
	var found []equation
	for i, s := range p.sentences {
		if s.has(doubt) {
			continue
		}
		add := func(left side, right span, loose bool) {
			if right.len() > 0 {
				found = append(found, equation{Left: left, Right: a.side(s, right), Cite: p.Cite(s.Start, s.End), Loose: loose})
			}
		}
		for _, m := range s.signals {
			if slices.ContainsFunc(s.Words[max(0, m.From-3):m.From], func(w prose.Word) bool { return slices.Contains(denials, w.Lower) }) {
				continue
			}
			switch m.Term {
			case synonymy, likening, calling:
				if left, ok := a.antecedent(p, i, m, namings); ok {
					add(left, a.after(s.Words, m.To), m.Term != synonymy)
				}
			case pairing, renaming:
				if left, right := a.pair(s.Words, m); left.len() > 0 {
					add(a.side(s, left), right, m.Term == renaming)
				}
			}
		}
		for _, pair := range a.asides(p, s) {
			add(a.side(s, pair[0]), pair[1], true)
		}
		found = append(found, a.restatements(p, i, namings)...)
	}
	return found
}

// pair finds "X and Y are the same attack" and "we refer to X as Y".
func (a *author) pair(words []prose.Word, m cue.Match) (left, right span) {
	if m.Term == renaming {
		if left = a.after(words, m.To); left.to < len(words) && words[left.to].Lower == "as" {
			return left, a.after(words, left.to+1)
		}
	} else if right = a.name(words, m.From); right.from > 1 && words[right.from-1].Lower == "and" {
		return a.name(words, right.from-1), right
	}
	return span{}, span{}
}

// name returns the phrase that ends just before a word, past its acronym and with a closing "attack".
func (a *author) name(words []prose.Word, end int) span {
	if end == 0 {
		return span{}
	}
	end = pastAcronym(words, end)
	if end > 1 && words[end-1].Stem == "attack" && words[end-1].Before != prose.Mark {
		return span{a.whole(words, end-1).from, end}
	}
	return a.whole(words, end)
}

// antecedent returns the phrase that a wording such as "also known as" hangs on.
func (a *author) antecedent(p paper, i int, m cue.Match, namings []naming) (side, bool) {
	s, end := p.sentences[i], m.From
	for end > 0 && slices.Contains(links, s.Words[end-1].Lower) {
		end--
	}
	if m.Term == synonymy && end > 2 && kinds[s.Words[end-1].Lower] != "" && s.Words[end-2].Before == prose.Mark &&
		slices.Contains([]string{"a", "an"}, s.Words[end-2].Lower) {
		end -= 2 // "X, an attack also known as"
	}
	left := a.name(s.Words, end)
	if end > 0 && s.Words[end-1].Lower == "than" || narrowed(s.Words, left.from) {
		return side{}, false
	}
	switch words := s.Words[left.from:left.to]; {
	case !slices.ContainsFunc(words, a.Telling) && (left.len() == 0 || s.known(left) == ""):
		return a.lastNamed(p, i, end, namings, m.Term != calling)
	case m.Term == likening:
		return a.side(s, left), a.deed(s.Words, left)
	case m.Term == calling:
		// "A variant of X, which we call Y" and "an X that we call Y" narrow it.
		setOff := s.Words[end].Before == prose.Mark
		return a.side(s, left), setOff && a.namesDeed(s, left) && (left.from == 0 || s.Words[left.from-1].Lower != "of")
	}
	return a.side(s, left), true
}

// narrowed reports whether the phrase at a word comes after words such as "a stealthy kind of".
func narrowed(words []prose.Word, from int) bool {
	if from > 0 && isArticle(words[from-1]) {
		from--
	}
	return from > 1 && words[from-1].Lower == "of" && among(words[from-2], narrowings...)
}

// lastNamed returns what "it" or "this attack" stands for: the paper's last new term before that word.
func (a *author) lastNamed(p paper, i, end int, namings []naming, allowed bool) (side, bool) {
	for j := i; allowed && j >= max(0, i-1); j-- {
		words := p.sentences[j].Words
		if j == i {
			words = words[:end]
		}
		last := span{-1, -1}
		for _, n := range namings {
			name := a.Words(n.Name)
			if at := prose.Index(words, name, prose.ByStem); at > last.from && (n.Strength > 0 || n.Topic) {
				last = span{at, at + len(name)}
			}
		}
		if last.from >= 0 {
			return a.side(p.sentences[j], last), true
		}
	}
	return side{}, false
}

var aside = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\((?:or |i\.e\.,? )?([^(),;]{5,60})\)|, or (?:the |an? )?([^(),;.]{5,60}),`)
})

// asides finds "X (Y)", "X (or Y)" and "X, or Y,", where both are names of deeds or X is in the title.
func (a *author) asides(p paper, s sentence) [][2]span {
	if !strings.Contains(s.text, "(") && !strings.Contains(s.text, ", or ") {
		return nil
	}
	var pairs [][2]span
	for _, m := range aside().FindAllStringSubmatchIndex(s.text, -1) {
		end, right := len(a.Words(s.text[:m[0]])), span{len(a.Words(s.text[:max(m[2], m[4])])), len(a.Words(s.text[:m[1]]))}
		if end > len(s.Words) || right.to > len(s.Words) || right.len() < 2 || a.after(s.Words, right.from) != right {
			continue
		}
		left := a.name(s.Words, end)
		listed := m[4] >= 0 && left.from > 0 && s.Words[left.from].Before == prose.Mark // "A, B, or C,"
		linked := slices.ContainsFunc(s.signals, func(signal cue.Match) bool { return signal.From >= right.from && signal.From < right.to })
		if own := a.titled(p, s.Words, max(end, 1)); own.len() > 0 && !listed && !linked {
			pairs = append(pairs, [2]span{own, right})
		} else if left.len() > 1 && a.deed(s.Words, left) && a.deed(s.Words, right) && !listed && !linked {
			pairs = append(pairs, [2]span{left, right})
		}
	}
	return pairs
}
