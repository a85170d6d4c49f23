package rules

import (
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
)

// equation is a paper's statement that two phrases name one thing.
type equation struct {
	left, right side
	cite        store.Citation
}

type side struct {
	sentence sentence
	span
	known string // the id of the term whose cue covers the phrase, if there is one
}

// otherNames returns the names, such as "corpus poisoning", that a paper keeps using for a term which the
// vocabulary has under another. Each is merged into that term, so that its id resolves too.
func (a *author) otherNames(p paper, id string, mentions []mention) []store.Finding {
	term, listed := a.vocabulary.Terms[id]
	if !listed {
		return nil
	}
	var names []store.Finding
	for _, m := range slices.Backward(mentions) {
		s := p.sentences[m.sentence]
		words := s.Words[m.From:m.To]
		if !m.Phrase || len(words) < 2 || a.vocabulary.Heads[words[len(words)-1].Lower] == "" || !p.repeats(words) {
			continue
		}
		name := spell(words)
		other := store.Term{ID: tree.ID(term.Axis, name), Axis: term.Axis, Parent: term.Parent, Name: name}
		if _, taken := a.vocabulary.Terms[other.ID]; !taken {
			names = append(names, store.Finding{Term: other, SameAs: id, Cite: p.Cite(s.Start, s.End)})
		}
	}
	return names
}

// links may stand between a phrase and the "also known as" that follows it.
var links = strings.Fields("is are was which that it a an just simply merely in fact")

func (a *author) equations(p paper) []equation {
	var found []equation
	for _, s := range p.sentences {
		for _, m := range s.signals {
			end := m.From
			for end > 0 && slices.Contains(links, s.Words[end-1].Lower) {
				end--
			}
			if m.Term != synonymy || end == 0 {
				continue
			}
			end = pastAcronym(s.Words, end)
			left := a.whole(s.Words, end)
			if left.len() > 0 && strings.TrimSuffix(s.Words[end-1].Lower, "s") == "attack" {
				left.from = a.whole(s.Words, end-1).from
			}
			if right := a.after(s.Words, m.To); left.len() > 0 && right.len() > 0 {
				found = append(found, equation{newSide(s, left), newSide(s, right), p.Cite(s.Start, s.End)})
			}
		}
	}
	return found
}

func newSide(s sentence, phrase span) side {
	sd := side{sentence: s, span: trimKind(s.Words, phrase)}
	for _, m := range s.terms {
		if m.Phrase && m.From <= sd.from && sd.to <= m.To {
			sd.known = m.Term
		}
	}
	return sd
}

// resolve returns the id of the term that a side names, or "".
func (l *lexicon) resolve(s side) string {
	if s.known != "" {
		return s.known
	}
	return l.first[l.author.key(s.sentence.Words[s.from:s.to])]
}

// equate records an equation of which a side is a term, and returns the other side if that is a new one.
func (l *lexicon) equate(e equation) []store.Term {
	name, target := e.left, e.right
	if l.resolve(target) == "" || name.known != "" {
		name, target = target, name
	}
	id := l.resolve(target)
	axis, _, _ := strings.Cut(id, ".")
	t, ok := l.author.term(name.sentence, proposal{name.span, axis, true})
	if !ok || t.ID == id || t.Axis != axis {
		return nil
	}
	other := l.finding(id, target.sentence.Words[target.from:target.to])
	other.Cite = e.cite
	l.synonyms[e.cite.Paper] = append(l.synonyms[e.cite.Paper], other, store.Finding{Term: t, SameAs: id, Cite: e.cite})
	return []store.Term{t}
}
