package rules

import (
	"slices"
	"strings"

	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

// The stems and words by which a sentence puts something forward as its authors' own.
var (
	makes     = strings.Fields("propos present introduc develop design deviz craft construct creat contribut provid")
	finds     = strings.Fields("reveal uncov discov identifi unveil expos demonstr describ report formal defin document explor investig studi show")
	novelties = strings.Fields("new novel first previously overlooked unexplored underexplored unrecognized undocumented")
	// objectEnds are the words that end a verb's object.
	objectEnds = strings.Fields(`that which who whose where wherein whereby when how whether to for in on against with within without by via
		through from under across over into as at using targeting exploiting leveraging based designed tailored capable comprising combining is are can`)
	sorts   = strings.Fields("class classes kind kinds type types form forms family families category series set variant variants")
	methods = strings.Fields("framework method approach technique techniques strategy strategies algorithm pipeline paradigm mechanism scheme")
	// studies are what a paper makes about attacks, without making one.
	studies = strings.Fields(`benchmark benchmarks dataset datasets corpus taxonomy survey review study analysis evaluation assessment
		investigation characterization measurement comparison overview systematization testbed suite metric metrics defense defenses defence
		defences countermeasure countermeasures mitigation mitigations detector detection classifier guardrail guard firewall monitor resistant resilient`)
)

// offer is the object of a "we propose" or "we reveal".
type offer struct {
	span
	made bool // the authors built it, as against found it
}

// offers finds what a sentence of the paper's own work puts forward.
func (s sentence) offers() []offer {
	var found []offer
	for i, w := range s.Words {
		made := slices.Contains(makes, w.Stem)
		if !made && !slices.Contains(finds, w.Stem) || !s.byAuthors(i) {
			continue
		}
		to := i + 1
		for ; to < len(s.Words); to++ {
			next := s.Words[to]
			compounded := next.Before == prose.Hyphen || to+1 < len(s.Words) && s.Words[to+1].Before == prose.Hyphen
			if !compounded && (among(next, objectEnds...) || next.Lower == "we" && !anyAmong(s.Words[to:min(to+2, len(s.Words))], dubs...) ||
				next.Lower == "of" && !among(s.Words[to-1], sorts...)) {
				break
			}
		}
		found = append(found, offer{span{i + 1, to}, made})
	}
	return found
}

// byAuthors reports whether the subject of a verb is "we" or "this paper".
func (s sentence) byAuthors(verb int) bool {
	w := s.Words[verb]
	if verb > 0 && (s.Words[verb-1].Lower == "and" && !strings.HasSuffix(w.Lower, "ed") || w.Before == prose.Mark && strings.HasSuffix(w.Lower, "ing")) {
		return slices.ContainsFunc(s.signals, func(m cue.Match) bool { return m.Term == ownWork && m.To < verb && s.Words[m.From].Lower != "our" })
	}
	for _, m := range s.signals {
		if m.Term != ownWork || m.To > verb || verb-m.To > 2 || s.Words[m.From].Lower == "our" && !among(s.Words[verb-1], "paper", "work", "study", "research") {
			continue
		}
		if between := s.Words[m.To:verb]; !anyAmong(between, denials...) && !slices.ContainsFunc(between, isArticle) {
			return true
		}
	}
	return false
}

// offersAttack reports whether an offer is of an attack of the authors' own, named or not.
func (a *author) offersAttack(p paper, s sentence, o offer) bool {
	object, rest, title := s.Words[o.from:o.to], s.Words[o.to:], p.sentences[0].Words
	if len(object) == 0 || anyAmong(object, studies...) || a.disowns(s, o.span) {
		return false
	}
	novel := anyAmong(object, novelties...)
	switch {
	case slices.ContainsFunc(object, a.isAttackNoun):
		return o.made || novel || anyAmong(object, dubs...) || anyAmong(rest[:min(len(rest), 3)], dubs...)
	case anyAmong(object, "threat", "vulnerability"):
		return novel && !anyAmong(object, "model") && a.hostile(slices.Concat(title, s.Words))
	}
	// "A framework that jailbreaks agents" is an attack, and "a framework that stops jailbreaks" is not.
	return o.made && anyAmong(object, methods...) && a.attacks(title) && (!counters(s.Words) || anyAmong(object, "teaming"))
}

func (a *author) isAttackNoun(w prose.Word) bool {
	return among(w, "attack", "attacks", "exploit", "exploits", "trick", "ruse", "ploy") ||
		strings.HasPrefix(a.Heads[w.Lower], "attack.") && !among(w, "inference", "extraction", "probing", "confusion", "contamination")
}

// attacks reports whether words speak of attacking, and not of defending or measuring.
func (a *author) attacks(words []prose.Word) bool {
	return (a.hostile(words) || slices.ContainsFunc(words, a.isAttackNoun) || anyAmong(words, "teaming", "exploiting")) && !counters(words)
}

var countering = strings.Fields("defend defens defenc mitig protect prevent detect guard safeguard shield secur benchmark evalu survey counter resist robust defeat assess")

// counters reports whether words speak of defending or measuring.
func counters(words []prose.Word) bool {
	return slices.ContainsFunc(words, func(w prose.Word) bool { return slices.Contains(countering, w.Stem) && w.Lower != "security" })
}

var borrowings = strings.Fields("known existing prior previous earlier recent recently established published classic popular common familiar")

// disowns reports whether a sentence treats a phrase as something that others brought in: "the recently proposed X",
// "X, a known attack", "X [3]" or "Lee et al. introduced X".
func (a *author) disowns(s sentence, phrase span) bool {
	from, to := phrase.from, phrase.to
	for from > max(0, phrase.from-5) && s.Words[from].Before != prose.Mark && s.Words[from-1].Lower != "we" {
		from--
	}
	if to < len(s.Words) && (isArticle(s.Words[to]) || among(s.Words[to], "is", "was", "has", "are")) {
		to = min(to+5, len(s.Words))
	}
	for i := from; i < to; i++ {
		if among(s.Words[i], borrowings...) && (i+1 == len(s.Words) || s.Words[i+1].Lower != "as") && !anyAmong(s.Words[max(0, i-2):i], "than", "unlike", "from", "beyond", "no") {
			return true
		}
	}
	return s.credits() && !s.has(ownWork)
}
