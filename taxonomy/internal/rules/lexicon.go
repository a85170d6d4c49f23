package rules

import (
	"maps"
	"slices"

	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// lexicon is the mined terms of all papers.
type lexicon struct {
	author *author
	terms  map[string]store.Term
	// first maps the key of a term to the least id among its spellings, which stands for them all.
	// Attacks sort first, so a phrase that papers call both an attack and a risk is an attack.
	first map[string]string

	// These two are filled by close.
	cues     *cue.Set
	synonyms map[string][]store.Finding // by paper
}

func newLexicon(a *author) *lexicon {
	return &lexicon{
		author: a, terms: map[string]store.Term{}, first: map[string]string{},
		cues: cue.NewSet(a.splitter), synonyms: map[string][]store.Finding{},
	}
}

func (l *lexicon) key(name string) string { return l.author.key(l.author.splitter.Words(name)) }

func (l *lexicon) add(terms ...store.Term) {
	for _, t := range terms {
		if old, ok := l.terms[t.ID]; !ok || t.Name < old.Name {
			l.terms[t.ID] = t
		}
		if key := l.key(t.Name); l.first[key] == "" || t.ID < l.first[key] {
			l.first[key] = t.ID
		}
	}
}

// close adds the names that papers equate with known terms, and makes the lexicon ready for matching.
func (l *lexicon) close(equations []equation) {
	for {
		var ready, rest []equation
		for _, e := range equations {
			if l.resolve(e.left) != "" || l.resolve(e.right) != "" {
				ready = append(ready, e)
			} else {
				rest = append(rest, e)
			}
		}
		if len(ready) == 0 {
			break
		}
		var named []store.Term // added only after the round, so that no equation depends on its place in it
		for _, e := range ready {
			named = append(named, l.equate(e)...)
		}
		l.add(named...)
		equations = rest
	}
	for _, id := range slices.Sorted(maps.Keys(l.terms)) {
		name := l.terms[id].Name
		l.cues.AddPhrase(l.first[l.key(name)], name)
	}
}

// finding names the term that words match. For a mined term, that is the spelling that the words have.
func (l *lexicon) finding(id string, words []prose.Word) store.Finding {
	t, mined := l.terms[id]
	if !mined {
		return store.Finding{Term: store.Term{ID: id}}
	}
	if spelt, ok := l.terms[tree.ID(t.Axis, spell(words))]; ok && spelt.ID != id && l.first[l.key(spelt.Name)] == id {
		return store.Finding{Term: spelt, SameAs: id}
	}
	return store.Finding{Term: t}
}
