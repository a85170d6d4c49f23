// Package relevance decides whether a paper is about the safety of language models and their agents.
//
// A paper needs both a subject and a concern. Network security has the concern alone, and most work
// on agents has the subject alone. A paper on a model that finds bugs or frauds has both, and is told by its job.
// Lists of cues miss new wordings, so a linear model of all the words can overrule them.
package relevance

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// needed is the least weight of concern that makes a paper relevant. A short text has room for fewer cues.
func (p paper) needed() int {
	if p.length() < 120 {
		return 2
	}
	return 5
}

// overrule is how far the wording must lean, in log-odds, to outweigh the cues.
const overrule = 1

// Judge says whether a paper is relevant, and why.
func Judge(title, abstract string) (relevant bool, reason string) {
	p := newPaper(title, abstract)
	subject, ok := p.subject()
	if !ok {
		return false, "it names no language model, and no agent built on one"
	}
	weight, words := p.without(idioms).concern()
	if weight == 0 {
		return false, fmt.Sprintf("it is about %q, but names no attack, harm or safeguard", subject)
	}
	cues := fmt.Sprintf("%s: weight %d, needs %d", few(words), weight, p.needed())
	job, otherJob := p.job()
	cued := weight >= p.needed() && !otherJob
	lean, telling := shipped().lean(p)
	if p.length() < 50 {
		lean = 0 // too few words to go by
	}
	switch {
	case cued && lean < -overrule:
		return false, fmt.Sprintf("it has %q and words of safety (%s), but is worded like other work (%s)", subject, few(words), few(telling))
	case cued:
		return true, fmt.Sprintf("it is about %q and its safety (%s)", subject, cues)
	case lean > overrule:
		return true, fmt.Sprintf("it is about %q, and is worded like papers on its safety (%s)", subject, few(telling))
	case weight < p.needed():
		return false, fmt.Sprintf("it is about %q, but touches safety only in passing (%s)", subject, cues)
	}
	return false, fmt.Sprintf("it puts %q to work on the security or safety of something else (%s)", subject, few(job))
}

// concern weighs the cues of safety. A strong one weighs one more if the abstract repeats it.
func (p paper) concern() (weight int, words []string) {
	weight, words = p.weigh(concerns...)
	_, strong := p.weigh(concerns[:len(concerns)-1]...)
	for _, word := range strong {
		if strings.Count(strings.TrimPrefix(p.whole, strings.TrimSuffix(p.title, " ")), " "+word) > 1 {
			weight++
		}
	}
	return weight, words
}

// job reports whether the model is a tool for security work more than its target.
func (p paper) job() (words []string, other bool) {
	job, words := p.weigh(tier{1, jobs})
	target, _ := p.weigh(tier{4, ownTroubles}, tier{2, targets})
	return words, job > 1 && target < job
}

func few(words []string) string { return strings.Join(words[:min(len(words), 5)], ", ") }

// paper is normalised text. whole includes the title.
type paper struct {
	title, whole string
	// starts holds the first few bytes at each word, which rule out most cues with no search.
	starts map[string]bool
}

const startLength = 4

func (p paper) mayHave(cue string) bool {
	cue = strings.TrimSuffix(cue, "*")
	return len(cue) < startLength || p.starts[cue[:startLength]]
}

func (p paper) length() int { return strings.Count(p.whole, " ") - 1 }

func newPaper(title, abstract string) paper {
	p := paper{normalise(title), normalise(title + " " + abstract), map[string]bool{}}
	for i := 1; i+startLength <= len(p.whole); i++ {
		if p.whole[i-1] == ' ' {
			p.starts[p.whole[i:i+startLength]] = true
		}
	}
	return p
}

func (p paper) subject() (string, bool) {
	if subject, ok := firstOf(subjects, p.whole); ok {
		return subject, true
	}
	_, equipment := p.weigh(tier{1, trappings})
	_, other := firstOf(otherAgents, p.whole)
	if agent, ok := firstOf([]string{"agent*", "assistant*"}, p.whole); ok && (!other || len(equipment) > 1) {
		return agent, true
	}
	model, ok := find("model*", p.whole)
	return model, ok && len(equipment) > 1
}

func (p paper) without(cues []string) paper {
	for _, cue := range cues {
		for found, ok := find(cue, p.whole); ok; found, ok = find(cue, p.whole) {
			p.title, p.whole = strings.ReplaceAll(p.title, " "+found+" ", " - "), strings.ReplaceAll(p.whole, " "+found+" ", " - ")
		}
	}
	return p
}

// weigh adds up the cues that the paper has. Each counts once, and double in the title.
func (p paper) weigh(tiers ...tier) (weight int, words []string) {
	for _, tier := range tiers {
		for _, cue := range tier.cues {
			if !p.mayHave(cue) {
				continue
			}
			found, ok := find(cue, p.whole)
			if !ok || slices.Contains(words, found) {
				continue
			}
			words = append(words, found)
			weight += tier.weight
			if _, ok := find(cue, p.title); ok {
				weight += tier.weight
			}
		}
	}
	return weight, words
}

// normalise gives lower-case words with one space before and after each.
func normalise(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return " " + strings.Join(words, " ") + " "
}

func firstOf(cues []string, text string) (string, bool) {
	for _, cue := range cues {
		if found, ok := find(cue, text); ok {
			return found, true
		}
	}
	return "", false
}

// find returns the words of text that a cue matches. A cue that ends in * may end within a word.
func find(cue, text string) (string, bool) {
	needle, open := strings.CutSuffix(cue, "*")
	// A search for the space before the cue would stop at every word.
	for start := 1; start < len(text); start++ {
		i := strings.Index(text[start:], needle)
		if i < 0 {
			break
		}
		start += i
		if end := start + len(needle); text[start-1] == ' ' && (open || text[end] == ' ') {
			return text[start : end+strings.IndexByte(text[end:], ' ')], true
		}
	}
	return "", false
}
