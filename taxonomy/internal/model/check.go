package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy/internal/cue"
	"vera/taxonomy/internal/prose"
)

const (
	maxDefinition  = 240
	minQuoteWords  = 4
	maxQuoteLength = 3 // sentences
)

func complain(reason, format string, args ...any) *llm.Complaint {
	return &llm.Complaint{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

// These reasons are named, since more than the count depends on them.
const (
	declined = llm.Declined
	invented = "quote-not-in-paper"
)

func decode(r llm.Reply, into any) *llm.Complaint {
	return r.Decode(into, "give fewer and shorter findings")
}

// verdict is what the checks made of one reply.
type verdict struct {
	usable     bool // the reply is well-formed and invents no sentence
	claims     int
	findings   []store.Finding
	complaints []llm.Complaint
}

// check turns a reply into findings. A model that invents one sentence is trusted in nothing else that it says with it.
func (a *author) check(r llm.Reply, p store.Paper, sentences []prose.Sentence) verdict {
	var answer reply
	fault := decode(r, &answer)
	if fault == nil && (answer.Findings == nil || len(answer.Findings) > maxFindings) {
		fault = complain("wrong-shape", `the reply needs a list "findings" of at most %d`, maxFindings)
	}
	if fault != nil {
		return verdict{complaints: []llm.Complaint{*fault}}
	}
	v := verdict{usable: true, claims: len(answer.Findings)}
	for _, c := range answer.Findings {
		findings, fault := a.weigh(c, p, sentences)
		if fault != nil {
			fault.Detail = fmt.Sprintf("%q: %s", display.Cut(c.Name, 60), fault.Detail)
			v.complaints = append(v.complaints, *fault)
			v.usable = v.usable && fault.Reason != invented
		}
		v.findings = append(v.findings, findings...)
	}
	return v
}

func (a *author) weigh(c claim, p store.Paper, sentences []prose.Sentence) ([]store.Finding, *llm.Complaint) {
	quote := a.Words(c.Quote)
	passage := locate(quote, sentences)
	switch {
	case passage == nil:
		return nil, complain(invented, "the paper does not have the quote; copy one of its sentences word for word")
	case len(quote) < min(minQuoteWords, len(passage[0].Words)) || len(passage) > maxQuoteLength:
		return nil, complain("quote-length", "the quote must be one whole sentence")
	}
	var words []prose.Word
	for _, s := range passage {
		words = append(words, s.Words...)
	}
	term, fault := a.term(c)
	if fault != nil {
		return nil, fault
	}
	alias := a.Words(c.Alias)
	if !a.speaksOf(words, term) {
		return nil, complain("quote-off-topic", "the quote does not speak of it; quote the sentence that names it")
	}
	f := store.Finding{Term: term, Cite: p.Cite(passage[0].Start, passage[len(passage)-1].End)}
	if len(alias) == 0 || a.spells(c.Alias, term) {
		return []store.Finding{f}, nil
	}
	other, fault := a.term(claim{Name: c.Alias, Group: a.groupOf(term), Definition: c.Alias + " is another name for " + term.Name + "."})
	if fault != nil || other.Axis != term.Axis || !other.Mined || prose.Index(words, alias, prose.ByStem) < 0 {
		return nil, complain("bad-alias", `the alias must be a new name for the same thing that the quote uses, or ""`)
	}
	return []store.Finding{f, {Term: other, SameAs: term.ID, Cite: f.Cite}}, nil
}

func (a *author) spells(name string, t store.Term) bool {
	if known := a.resolve(name); known != nil {
		return known.ID == t.ID
	}
	keys := a.Keys(t.Name)
	return slices.ContainsFunc(a.Keys(name), func(key string) bool { return slices.Contains(keys, key) })
}

func (a *author) groupOf(t store.Term) string {
	if parent := a.entries[t.Parent]; parent != nil && parent.Group {
		return parent.ID
	}
	return a.Fallback[t.Axis]
}

var plainName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\p{L}[\p{L}\p{Nd}']*(?:[ /-][\p{L}\p{Nd}']+){0,6}$`)
})

// term returns the known term that a claim names, or the new one that it describes.
func (a *author) term(c claim) (store.Term, *llm.Complaint) {
	name, definition := strings.Join(strings.Fields(c.Name), " "), strings.Join(strings.Fields(c.Definition), " ")
	known, group := a.resolve(name), a.entries[c.Group]
	switch {
	case known != nil && known.Group:
		return store.Term{}, complain("bad-name", "that is a group; name the term within it")
	case known != nil:
		return known.Term, nil
	case len(name) > 60 || !plainName().MatchString(name) || len(a.Stems(a.Words(name))) == 0:
		return store.Term{}, complain("bad-name", "a new name is a few plain words that tell this term from others")
	case group == nil || !group.Group:
		return store.Term{}, complain("unknown-group", "the group must be one of the listed ids")
	case len(a.Words(definition)) < minQuoteWords || len(definition) > maxDefinition || display.Text(definition) != definition:
		return store.Term{}, complain("bad-definition", "a new term needs a definition of one short sentence")
	}
	id := tree.ID(group.Axis, name)
	if a.entries[id] != nil || !tree.ValidID(group.Axis, id) {
		return store.Term{}, complain("bad-name", "that name is taken")
	}
	return store.Term{ID: id, Axis: group.Axis, Parent: group.ID, Name: name, Definition: definition, Mined: true}, nil
}

// speaksOf reports whether a passage has a term's cue, its name, or two words of its description. The description of
// a term from a model does not count, since the model could have copied it from the passage.
func (a *author) speaksOf(passage []prose.Word, t store.Term) bool {
	stems := a.Stems(passage)
	shared := func(text string) (has, of int) {
		own := a.Stems(a.Words(text))
		return len(slices.DeleteFunc(slices.Clone(own), func(s string) bool { return !slices.Contains(stems, s) })), len(own)
	}
	has, of := shared(t.Name)
	if t.Mined {
		return has > 0 && 2*has >= of
	}
	described, _ := shared(t.Name + ". " + t.Definition)
	return has > 0 && has == of || described >= 2 || slices.ContainsFunc(a.Set.Find(passage), func(m cue.Match) bool { return m.Term == t.ID })
}

// locate returns the sentences that have a quote's words in a row, whatever the case and punctuation, or nil.
func locate(quote []prose.Word, sentences []prose.Sentence) []prose.Sentence {
	var words []prose.Word
	var owner []int
	for i, s := range sentences {
		words = append(words, s.Words...)
		owner = append(owner, slices.Repeat([]int{i}, len(s.Words))...)
	}
	at := prose.Index(words, quote, prose.ByLetters)
	if at < 0 {
		return nil
	}
	passage := sentences[owner[at] : owner[at+len(quote)-1]+1]
	// A citation is one run of the title, the abstract or the body.
	for i := 1; i < len(passage); i++ {
		if before := passage[i-1]; before.Start == 0 || before.Body != passage[i].Body || passage[i].Start != before.End+1 {
			return passage[:i]
		}
	}
	return passage
}
