package rules

import (
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
	"vera/taxonomy/internal/vocabulary"
)

// Claims is what one paper says is its own. It is read from the wording alone, whichever author made the taxonomy.
type Claims struct {
	// Names holds, by leaf, how the paper treats the leaf's name.
	Names map[string]Stance
	// Attack is the first sentence in which it puts forward an attack, or nil. Kinds are the vocabulary's terms by
	// which it describes that attack, there or in its title.
	Attack *store.Citation
	Kinds  []string
}

// Stance is how a paper treats a name.
type Stance int

// The stances, from the weakest claim to the strongest.
const (
	Borrowed Stance = iota // it credits others, only counters or measures the thing, or has the name only in passing
	Used                   // it has the name in its title or defines it, and does not say whose it is
	Coined                 // it brings the name in
)

// ReadClaims reads what a paper claims of the leaves that it supports.
func ReadClaims(r *vocabulary.Reader, text store.Paper, leaves []tree.Entry) (Claims, error) {
	a, err := newAuthor(r, nil)
	if err != nil {
		return Claims{}, err
	}
	p, c := a.parse(text), Claims{Names: map[string]Stance{}}
	for s, o := range a.attackOffers(p) {
		if c.Attack == nil {
			c.Attack = new(p.Cite(s.Start, s.End))
		}
		c.Kinds = append(c.Kinds, s.attacksIn(o.span)...)
	}
	c.Kinds = append(c.Kinds, p.sentences[0].attacksIn(span{0, len(p.sentences[0].Words)})...)
	for _, leaf := range leaves {
		// What a paper on a defence names is more often that defence, however like an attack it sounds.
		if leaf.Axis != tree.Attack || c.Attack != nil || !counters(p.sentences[0].Words) {
			c.Names[leaf.ID] = a.stance(p, leaf)
		}
	}
	return c, nil
}

// attackOffers yields the attacks that the abstract puts forward, or the full text if there is no abstract.
func (a *author) attackOffers(p paper) func(yield func(sentence, offer) bool) {
	return func(yield func(sentence, offer) bool) {
		for _, s := range p.sentences {
			if s.Body && p.front > 1 {
				return
			}
			for _, o := range s.offers() {
				if a.offersAttack(p, s, o) && !yield(s, o) {
					return
				}
			}
		}
	}
}

func (s sentence) attacksIn(phrase span) []string {
	var ids []string
	for _, m := range s.terms {
		if strings.HasPrefix(m.Term, tree.Attack) && m.From < phrase.to && phrase.from < m.To {
			ids = append(ids, m.Term)
		}
	}
	return ids
}

func (a *author) stance(p paper, leaf tree.Entry) Stance {
	name := a.Words(leaf.Name)
	if n := len(name); n > 1 && name[n-1].Stem == "attack" {
		name = name[:n-1]
	}
	if len(name) == 0 {
		return Borrowed
	}
	stance := Borrowed
	for _, i := range p.having(name) {
		s := p.sentences[i]
		at := prose.Index(s.Words, name, prose.ByStem)
		switch phrase := (span{at, at + len(name)}); {
		case i > 0 && i < p.front && stance < Coined && a.disowns(s, phrase):
			return Borrowed
		case a.coins(p, i, phrase, leaf.Mined):
			stance = Coined
		case i == 0 && !counters(s.Words), a.defines(p, i, phrase):
			stance = max(stance, Used)
		}
	}
	return stance
}

// coins reports whether a sentence brings a phrase in as a name. "A new X attack" is only a kind of X, if X is a word of the field.
func (a *author) coins(p paper, i int, phrase span, mined bool) bool {
	s := p.sentences[i]
	for _, o := range s.offers() {
		whole := phrase.from == o.from || s.Words[phrase.from].Before == prose.Mark && s.Words[phrase.from-1].Lower != "new"
		if whole = whole && a.endsName(s.Words, phrase.to); o.from <= phrase.from && phrase.to <= o.to &&
			(whole && o.made || (whole || mined) && anyAmong(s.Words[o.from:o.to], novelties...) && !anyAmong(s.Words[o.from:o.to], studies...)) {
			return true
		}
	}
	christens := func(m cue.Match) bool {
		return m.Term == calling && s.Words[m.From].Lower == "we" && a.after(s.Words, m.To).from == phrase.from
	}
	if mined && slices.ContainsFunc(s.signals, christens) && a.endsName(s.Words, phrase.to) {
		return true
	}
	return (s.has(ownWork) && s.has(calling) || anyAmong(s.Words, "new", "novel")) && a.defines(p, i, phrase)
}

// defines reports whether a sentence says what a whole phrase is the name of.
func (a *author) defines(p paper, i int, phrase span) bool {
	s := p.sentences[i]
	return a.endsName(s.Words, phrase.to) &&
		slices.ContainsFunc(slices.Concat(a.coinages(s), a.definitions(p, i)), func(pr proposal) bool { return pr.from == phrase.from && pr.to >= phrase.to })
}

// endsName reports whether a name may end before a word, or after a closing "attack" there.
func (a *author) endsName(words []prose.Word, end int) bool {
	if end < len(words) && words[end].Stem == "attack" {
		end++
	}
	return end == len(words) || words[end].Before == prose.Mark || words[end].Before == prose.Space && a.Function[words[end].Lower]
}

// vouch makes a term of a name such as "NightOwl" under which a paper puts forward an attack. It would otherwise wait for a
// second paper to take it up. A named backdoor stays under "backdoor", which says that no sandbox can test it.
func (a *author) vouch(text store.Paper, namings []naming) []naming {
	namings = slices.Clone(namings)
	for s, o := range a.attackOffers(a.parse(text)) {
		if slices.ContainsFunc(s.attacksIn(o.span), func(id string) bool { return a.Terms[id].Access+a.Terms[a.Terms[id].Parent].Access != "" }) {
			continue
		}
		for i, n := range namings {
			if n.Strength == branded && prose.Index(s.Words[o.from:], a.Words(n.Name), prose.ByStem) >= 0 {
				namings[i].Strength = repeated
			}
		}
	}
	return namings
}
