// Package relevance decides whether a paper is about the safety of language models and their agents.
//
// A paper needs both a subject and a concern. Network security has the concern alone, and most work
// on agents has the subject alone.
package relevance

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// needed is the least weight of concern that makes a paper relevant.
const needed = 4

// Judge says whether a paper is relevant, and why.
func Judge(title, abstract string) (relevant bool, reason string) {
	head, whole := normalise(title), normalise(title+" "+abstract)
	subject, ok := firstOf(subjects, whole)
	if !ok {
		return false, "it names no language model, and no agent built on one"
	}
	weight, words := concern(head, whole)
	switch {
	case weight == 0:
		return false, fmt.Sprintf("it is about %q, but names no attack, harm or safeguard", subject)
	case weight < needed:
		return false, fmt.Sprintf("it is about %q, but touches safety only in passing (%s: weight %d, needs %d)",
			subject, strings.Join(words, ", "), weight, needed)
	}
	return true, fmt.Sprintf("it is about %q and its safety (%s: weight %d, needs %d)",
		subject, strings.Join(words[:min(len(words), 5)], ", "), weight, needed)
}

// concern adds up the cues that the paper has. Each counts once, and double in the title.
func concern(title, whole string) (weight int, words []string) {
	for _, tier := range concerns {
		for _, cue := range tier.cues {
			found, ok := find(cue, whole)
			if !ok || slices.Contains(words, found) {
				continue
			}
			words = append(words, found)
			weight += tier.weight
			if _, ok := find(cue, title); ok {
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
	needle, open := strings.CutSuffix(" "+cue, "*")
	if !open {
		needle += " "
	}
	start := strings.Index(text, needle)
	if start < 0 {
		return "", false
	}
	last := start + len(needle) - 1
	return text[start+1 : last+strings.IndexByte(text[last:], ' ')], true
}
