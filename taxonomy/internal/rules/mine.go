package rules

import (
	"slices"
	"strings"

	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// kinds are the nouns by which a paper says what sort of thing it is naming.
var kinds = map[string]string{
	"attack": tree.Attack, "jailbreak": tree.Attack, "exploit": tree.Attack,
	"risk": tree.Risk, "harm": tree.Risk, "hazard": tree.Risk, "failure": tree.Risk,
}

// artefacts are what a paper builds. A name for one of them is no attack or risk, whatever is said of it.
var artefacts = strings.Fields(`framework benchmark dataset system tool defense defence detector pipeline platform
	taxonomy metric model suite agent algorithm score rate detection evaluation assessment analysis mitigation generator`)

// introductions are the stems of the verbs with which a paper brings in a name.
var introductions = strings.Fields("introduc propos present identifi studi reveal uncov discov describ defin formal expos demonstr investig unveil")

// proposal is a phrase that a sentence uses as the name of an attack, a risk or an environment.
type proposal struct {
	span
	axis   string
	coined bool // the sentence says that it is a name
}

// mine returns the new terms that a paper names. A phrase counts if the paper coins it, or uses it in two sentences.
func (a *author) mine(p paper) []store.Term {
	var terms []store.Term
	for i, s := range p.sentences {
		for _, pr := range slices.Concat(a.coinages(s), a.compounds(s, i == 0)) {
			if t, ok := a.term(s, pr); ok && (pr.coined || p.repeats(s.Words[pr.from:pr.to])) {
				terms = append(terms, t)
			}
		}
	}
	return terms
}

// compounds finds "ledger poisoning", "sponge attacks" and, in a title, "greenhouse agents".
func (a *author) compounds(s sentence, title bool) []proposal {
	var found []proposal
	for i, w := range s.Words {
		if w.Before == prose.Mark {
			continue
		}
		phrase := a.before(s.Words, i)
		if phrase.len() == 0 || !a.noun(s.Words[i-1]) {
			continue
		}
		phrase.from = a.nouns(s.Words, phrase)
		switch singular, group := strings.TrimSuffix(w.Lower, "s"), a.vocabulary.Heads[w.Lower]; {
		case group != "" && !a.gerundTakesObject(s.Words, i):
			found = append(found, proposal{span{phrase.from, i + 1}, a.vocabulary.Terms[group].Axis, false})
		case !a.endsPhrase(s.Words, i) || s.covered(i-1):
		case singular == "attack" && a.namesAttack(s.Words[phrase.from:i]):
			found = append(found, proposal{trimKind(s.Words, span{phrase.from, i + 1}), tree.Attack, false})
		case title && (singular == "agent" || singular == "assistant") && !a.vocabulary.Roles[s.Words[i-1].Lower]:
			found = append(found, proposal{span{phrase.from, i + 1}, tree.Environment, false})
		}
	}
	return found
}

// namesAttack tells "sponge attacks" from "multi-step attacks" and "poisoning attacks", which only describe some.
func (a *author) namesAttack(words []prose.Word) bool {
	if len(words) == 1 {
		return !a.head[words[0].Stem]
	}
	return words[len(words)-1].Before != prose.Hyphen || action(words[len(words)-1])
}

// covered reports whether a word is part of a phrase that the vocabulary has.
func (s sentence) covered(word int) bool {
	return slices.ContainsFunc(s.terms, func(m cue.Match) bool { return m.Phrase && m.From <= word && word < m.To })
}

// nouns returns where the last two nouns or compounds of a phrase start. Words further left are often verbs.
func (a *author) nouns(words []prose.Word, phrase span) int {
	from := phrase.to
	for n := 0; n < 2 && from > phrase.from; n++ {
		w := words[from-1]
		if n > 0 && (!a.noun(w) || strings.HasSuffix(w.Lower, "ing") || strings.HasSuffix(w.Lower, "s")) {
			break
		}
		from = compoundStart(words, from-1)
	}
	return from
}

// gerundTakesObject tells "users poisoning the store" from "store poisoning".
func (a *author) gerundTakesObject(words []prose.Word, i int) bool {
	return i+1 < len(words) && words[i+1].Before != prose.Mark && slices.Contains([]string{"a", "an", "the", "their", "its"}, words[i+1].Lower)
}

// trimKind drops a closing "attack" from a phrase that is a name without it.
func trimKind(words []prose.Word, s span) span {
	if s.len() > 2 && strings.TrimSuffix(words[s.to-1].Lower, "s") == "attack" && action(words[s.to-2]) {
		s.to--
	}
	return s
}

// coinages finds "X, a new attack" and "a risk that we call X".
func (a *author) coinages(s sentence) []proposal {
	var found []proposal
	for i, w := range s.Words {
		if w.Lower != "a" && w.Lower != "an" || i == 0 {
			continue
		}
		end := i
		if w.Before != prose.Mark {
			if end--; s.Words[end].Lower != "is" || end == 0 {
				continue
			}
		}
		if axis := a.kindAfter(s.Words, i+1); axis != "" {
			// In "attacks on search engines, a new risk", the phrase before the comma is not what is being named.
			name := a.whole(s.Words, pastAcronym(s.Words, end))
			if name.from == 0 || s.Words[name.from].Before == prose.Mark || slices.Contains(introductions, s.Words[name.from-1].Stem) {
				found = append(found, proposal{trimKind(s.Words, name), axis, true})
			}
		}
	}
	for _, m := range s.signals {
		if m.Term != naming {
			continue
		}
		from, axis := m.To, kindBefore(s.Words, m.From)
		if from+2 < len(s.Words) && s.Words[from].Lower == "this" && kinds[s.Words[from+1].Lower] != "" {
			from, axis = from+2, kinds[s.Words[from+1].Lower]
		}
		if axis != "" {
			found = append(found, proposal{trimKind(s.Words, a.after(s.Words, from)), axis, true})
		}
	}
	return found
}

// pastAcronym steps back over the "(MP)" of "memory poisoning (MP), an attack".
func pastAcronym(words []prose.Word, end int) int {
	if w := words[end-1]; end > 1 && w.Before == prose.Mark && len(w.Text) > 1 && w.Text[:2] == strings.ToUpper(w.Text[:2]) {
		return end - 1
	}
	return end
}

// kindAfter returns the axis of the noun phrase that starts at a word, such as "new class of attacks".
func (a *author) kindAfter(words []prose.Word, from int) string {
	phrase := a.after(words, from)
	if phrase.len() > 0 && phrase.to < len(words) && words[phrase.to].Lower == "of" &&
		slices.Contains([]string{"class", "kind", "type", "form", "family"}, words[phrase.to-1].Lower) {
		phrase = a.after(words, phrase.to+1)
	}
	axis := ""
	for _, w := range words[phrase.from:phrase.to] {
		singular := strings.TrimSuffix(w.Lower, "s")
		if axis != "" && slices.Contains(artefacts, singular) {
			return ""
		}
		if kinds[singular] != "" {
			axis = kinds[singular]
		}
	}
	return axis
}

// kindBefore returns the axis of the noun that a "called" or "which we call" hangs on.
func kindBefore(words []prose.Word, end int) string {
	for _, w := range slices.Backward(words[max(0, end-3):end]) {
		singular := strings.TrimSuffix(w.Lower, "s")
		if kinds[singular] != "" || slices.Contains(artefacts, singular) {
			return kinds[singular]
		}
	}
	return ""
}
