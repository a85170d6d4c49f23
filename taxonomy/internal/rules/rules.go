// Package rules is the author that needs no model. It matches a vocabulary, and mines the terms that it lacks.
//
// It reads the papers twice: once for the terms that any of them names, and again for what each supports.
// So its findings depend on which papers there are, and not on their order.
package rules

import (
	"context"
	"slices"
	"strings"

	"vera/internal/store"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/vocabulary"
)

// Name is what the log calls this author.
const Name = "rules"

// Own is a person's term, with the names by which papers may support it.
type Own struct {
	ID      string
	Phrases []string
}

// Input is what the author reads.
type Input struct {
	Reader  *vocabulary.Reader // the author adds to its cues
	Own     []Own
	Shipped []store.Finding // their mined terms and acronyms are known too
	Papers  []store.Paper
	Waived  []string // the papers whose names for their attacks need no second paper
	// Digests are from earlier calls. They save time, and never change the result.
	Digests  []Digest
	Progress func(done, total int)
}

type author struct {
	*vocabulary.Reader
	signals *cue.Set          // of the wordings that tell how a sentence means a term
	head    map[string]string // the stem of a head → its group
	profile profile
	// The stems of the vocabulary's lists of those names.
	attackers, harms, remedies map[string]bool
}

// Read returns what the papers support, with one finding for each paper and term, and the digests that are new.
func Read(ctx context.Context, in Input) (findings []store.Finding, changed []Digest, err error) {
	a, err := newAuthor(in.Reader, in.Own)
	if err != nil {
		return nil, nil, err
	}
	digests, err := a.digests(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	vouched := slices.Clone(digests) // a stored digest must not depend on the waiver
	for i, p := range in.Papers {
		if slices.Contains(in.Waived, p.ID) {
			vouched[i].Namings = a.vouch(p, digests[i].Namings)
		}
	}
	mined := newLexicon(a, in.Shipped, vouched)
	for i, d := range digests {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if met := mined.meets(d.Stems); met != d.Met {
			d.Met, d.Findings = met, a.findings(a.parse(in.Papers[i]), mined)
			changed = append(changed, d)
		}
		findings = append(findings, mined.complete(d)...)
		in.Progress((len(digests)+i+1)/2, len(digests))
	}
	return findings, changed, nil
}

func newAuthor(r *vocabulary.Reader, own []Own) (*author, error) {
	a := &author{Reader: r, signals: cue.NewSet(r.Splitter), head: map[string]string{}, profile: newProfile(r)}
	a.attackers, a.harms, a.remedies = a.stemsOf(r.Attackers), a.stemsOf(r.Harms), a.stemsOf(r.Remedies)
	for _, s := range signals {
		for c := range strings.SplitSeq(s.cues, ",") {
			if err := a.signals.Add(s.name, c); err != nil {
				return nil, err
			}
		}
	}
	for word, group := range r.Heads {
		a.head[r.Stem(word)] = group
	}
	for _, term := range own {
		for _, phrase := range term.Phrases {
			a.Set.AddPhrase(term.ID, phrase)
		}
	}
	return a, nil
}

func (a *author) stemsOf(words vocabulary.Set) map[string]bool {
	stems := map[string]bool{}
	for word := range words {
		stems[a.Stem(word)] = true
	}
	return stems
}
