// Package rules is the author that needs no model. It matches a vocabulary, and mines the terms that it lacks.
//
// It reads the papers twice: once for the terms that any of them names, and again for what each supports.
// So its findings depend on which papers there are, and not on their order.
package rules

import (
	"context"
	"maps"
	"slices"
	"strings"

	"vera/internal/store"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
	"vera/taxonomy/internal/vocabulary"
)

// Name is what the log calls this author.
const Name = "rules"

// Known is a term from outside the vocabulary and these papers: a person's, or one that was shipped.
type Known struct {
	store.Term
	Phrases []string
}

type author struct {
	vocabulary    *vocabulary.Vocabulary
	splitter      *prose.Splitter
	cues          *cue.Set        // of the vocabulary's terms and a person's
	signals       *cue.Set        // of the wordings that tell how a sentence means a term
	generic, head map[string]bool // stems
}

// Read returns what the papers support, with one finding for each paper and term.
func Read(ctx context.Context, v *vocabulary.Vocabulary, known []Known, papers []store.Paper, progress func(done, total int)) ([]store.Finding, error) {
	a, err := newAuthor(v)
	if err != nil {
		return nil, err
	}
	mined := newLexicon(a)
	for _, k := range known {
		if k.Mined {
			mined.add(k.Term)
		}
		for _, phrase := range k.Phrases {
			a.cues.AddPhrase(k.ID, phrase)
		}
	}
	var findings []store.Finding
	var equations []equation
	for i := range 2 * len(papers) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i == len(papers) {
			mined.close(equations)
		}
		if p := a.parse(papers[i%len(papers)]); i < len(papers) {
			mined.add(a.mine(p)...)
			equations = append(equations, a.equations(p)...)
		} else {
			findings = append(findings, a.findings(p, mined)...)
		}
		progress((i+1)/2, len(papers))
	}
	return findings, nil
}

func newAuthor(v *vocabulary.Vocabulary) (*author, error) {
	splitter := prose.NewSplitter()
	a := &author{
		vocabulary: v, splitter: splitter, cues: cue.NewSet(splitter), signals: cue.NewSet(splitter),
		generic: map[string]bool{}, head: map[string]bool{},
	}
	for _, id := range slices.Sorted(maps.Keys(v.Cues)) {
		for _, c := range v.Cues[id] {
			if err := a.cues.Add(id, c); err != nil {
				return nil, err
			}
		}
	}
	for _, s := range signals {
		for c := range strings.SplitSeq(s.cues, ",") {
			if err := a.signals.Add(s.name, c); err != nil {
				return nil, err
			}
		}
	}
	for word := range v.Generic {
		a.generic[splitter.Stem(word)] = true
	}
	for word := range v.Heads {
		a.head[splitter.Stem(word)] = true
	}
	return a, nil
}
