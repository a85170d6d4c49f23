package rules

import (
	"maps"
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// mention is a place where a paper names a term.
type mention struct {
	sentence int
	cue.Match
}

// findings returns the terms that a paper supports.
func (a *author) findings(p paper, mined *lexicon) []store.Finding {
	mentions := map[string][]mention{}
	for i, s := range p.sentences {
		for _, m := range slices.Concat(s.terms, mined.cues.Find(s.Words)) {
			if i == 0 || !s.setsAside(m) {
				mentions[m.Term] = append(mentions[m.Term], mention{i, m})
			}
		}
	}
	found := map[string]store.Finding{}
	for _, id := range slices.Sorted(maps.Keys(mentions)) {
		acronym, uses := p.acronym(mentions[id])
		best, ok := p.strongest(append(mentions[id], uses...), strings.HasPrefix(id, tree.Environment))
		if !ok {
			continue
		}
		s := p.sentences[best.sentence]
		f := mined.finding(id, s.Words[best.From:best.To])
		f.Cite = p.Cite(s.Start, s.End)
		if acronym != "" {
			f.Aliases = []string{acronym}
		}
		found[f.ID] = f
		for _, other := range a.otherNames(p, id, mentions[id]) {
			found[other.ID] = other
		}
	}
	for _, f := range mined.synonyms[p.ID] {
		if old, ok := found[f.ID]; !ok || f.SameAs != "" {
			f.Aliases = old.Aliases
			found[f.ID] = f
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b store.Finding) int { return strings.Compare(a.ID, b.ID) })
}

// strongest picks the mention to cite: the title, else one in the paper's account of its own work, else
// the first of several. One mention in the background is a word in passing, and no support. Papers
// also name places as parts of what they build, so one mention of a place must be in an account of a trial.
func (p paper) strongest(mentions []mention, place bool) (mention, bool) {
	slices.SortStableFunc(mentions, func(a, b mention) int { return a.sentence - b.sentence })
	own, several := p.ownWork(), mentions[0].sentence != mentions[len(mentions)-1].sentence
	for _, m := range mentions {
		if m.sentence == 0 || m.sentence >= own && (!place || several || p.sentences[m.sentence].has(trial)) {
			return m, true
		}
	}
	return mentions[0], several
}

// ownWork is the sentence at which an abstract turns from the background to what its authors did.
// One that never says so is taken to give its first sentence to the background.
func (p paper) ownWork() int {
	if i := slices.IndexFunc(p.sentences[1:], func(s sentence) bool { return s.has(ownWork) }); i >= 0 {
		return i + 1
	}
	return min(2, len(p.sentences)-1)
}

// setsAside reports whether the sentence names a term only to say that the paper is about something else.
func (s sentence) setsAside(m cue.Match) bool {
	return slices.ContainsFunc(s.signals, func(signal cue.Match) bool {
		if signal.Term == release {
			return signal.From <= m.From
		}
		return signal.Term == contrast && signal.To <= m.From && !slices.ContainsFunc(s.Words[signal.To:m.From+1], func(w prose.Word) bool {
			return w.Before == prose.Mark || w.Lower == "we"
		})
	})
}

// acronym finds the short form that the paper gives a term, as in "memory poisoning (MP)", and its uses.
func (p paper) acronym(mentions []mention) (acronym string, uses []mention) {
	for _, m := range mentions {
		words := p.sentences[m.sentence].Words
		if !m.Phrase || m.To == len(words) || words[m.To].Before != prose.Mark || m.To-m.From < 2 {
			continue
		}
		var initials string
		for _, w := range words[m.From:m.To] {
			initials += strings.ToUpper(string([]rune(w.Lower)[:1]))
		}
		if strings.TrimSuffix(words[m.To].Text, "s") == initials {
			return initials, p.uses(initials)
		}
	}
	return "", nil
}

func (p paper) uses(acronym string) []mention {
	var uses []mention
	for i, s := range p.sentences {
		for j, w := range s.Words {
			if m := (cue.Match{From: j, To: j + 1}); strings.TrimSuffix(w.Text, "s") == acronym && !s.setsAside(m) {
				uses = append(uses, mention{i, m})
			}
		}
	}
	return uses
}
