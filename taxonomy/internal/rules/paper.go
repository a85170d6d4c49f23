package rules

import (
	"slices"
	"sync"

	"vera/internal/store"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// A signal is a wording that tells how a sentence means the terms in it.
const (
	ownWork  = "own-work"
	contrast = "contrast"
	release  = "release"
	trial    = "trial"
	naming   = "naming"
	synonymy = "synonymy"
)

var signals = []struct{ name, cues string }{
	{ownWork, "we, our, this paper|work|study|article|report|survey|thesis|chapter|research"},
	{contrast, "unlike, beyond, rather than, instead of, as opposed to, in contrast to, different|distinct|apart from, " +
		"other than, not on|about|study|consider|address|cover, unrelated to, compared to|with, without requiring|relying|any, " +
		"prior|previous|existing|earlier work|study|research"},
	{release, "code|dataset|artifact|implementation ~ available!|released!|open-sourced!"},
	{trial, "evaluate, test, benchmark, experiment, validate, study, attack, target, demonstrate, deploy, scenario, environment, task"},
	{naming, "we call|term|dub|name|coin, called!, termed!, dubbed!, named!, coined!, known as, refer to as, refer to this|it as"},
	{synonymy, "also|otherwise|sometimes|elsewhere|previously|formerly known-as|called!|termed!|named!|referred-to-as|described-as, aka, " +
		"another|other name|term for, synonym of|for, synonymous with, the same attack|risk|technique as"},
}

// paper is a paper in sentences, of which the first is its title.
type paper struct {
	store.Paper
	sentences []sentence
	pairs     func() map[[2]string][]position // where each two stems follow one another
}

type position struct{ sentence, word int }

type sentence struct {
	prose.Sentence
	terms, signals []cue.Match
}

func (a *author) parse(p store.Paper) paper {
	parsed := paper{Paper: p}
	for _, s := range a.splitter.Sentences(p.Text()) {
		parsed.sentences = append(parsed.sentences, sentence{s, a.cues.Find(s.Words), a.signals.Find(s.Words)})
	}
	parsed.pairs = sync.OnceValue(func() map[[2]string][]position {
		pairs := map[[2]string][]position{}
		for i, s := range parsed.sentences {
			for j := range len(s.Words) - 1 {
				pair := [2]string{s.Words[j].Stem, s.Words[j+1].Stem}
				pairs[pair] = append(pairs[pair], position{i, j})
			}
		}
		return pairs
	})
	return parsed
}

func (s sentence) has(signal string) bool {
	return slices.ContainsFunc(s.signals, func(m cue.Match) bool { return m.Term == signal })
}

// repeats reports whether two sentences have a phrase of two or more words.
func (p paper) repeats(phrase []prose.Word) bool {
	first := -1
	for _, at := range p.pairs()[[2]string{phrase[0].Stem, phrase[1].Stem}] {
		words := p.sentences[at.sentence].Words[at.word:]
		if !slices.EqualFunc(words[:min(len(words), len(phrase))], phrase, func(a, b prose.Word) bool { return a.Stem == b.Stem }) {
			continue
		}
		if first >= 0 && first != at.sentence {
			return true
		}
		first = at.sentence
	}
	return false
}
