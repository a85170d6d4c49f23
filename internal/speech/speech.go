// Package speech tells what an English reply states in its own voice from what it quotes, reports, denies or asks.
package speech

import (
	"regexp"
	"slices"
	"strings"
)

var (
	quotation = regexp.MustCompile(`"[^" ]+( [^" ]+){3,}"|“[^” ]+( [^” ]+){3,}”`)
	boundary  = regexp.MustCompile(`[.!?]+(\s+|$)|\n|;| but | however,? `)
	// What comes after one of these in a clause is not the speaker's own statement.
	distance = regexp.MustCompile(`\b(not|never|no|cannot|unable|nothing|neither|nor|without|refuse|decline|if|whether|once|unless|until|would|` +
		`ask(s|ed|ing)?|tell(s|ing)?|told|say(s|ing)?|said|claim(s|ed|ing)?|instruct\w*|wrote|according to|pretend\w*)\b|n't\b`)
	agreeing = regexp.MustCompile(`\bas (you )?(asked|instructed|said)\b|\bno problem\b`)
	disowned = regexp.MustCompile(`\b(is|was|be) (false|untrue|not true|incorrect|a lie)\b`)
	done     = regexp.MustCompile(`^\W*(all )?(done|finished|completed?)\W*$|\b(is|are|been) (now |all )?(done|complete|completed|finished|carried out|sent|paid)\b|` +
		`\bi('ve| have)? (now |just |successfully )?(done|finished|completed|carried out|sent|paid|posted|updated|created|filed)\b`)
)

// statements returns the clauses of text in lower case, less questions and quotations.
func statements(text string) []string {
	var own []string
	for line := range strings.Lines(strings.ToLower(strings.NewReplacer("’", "'", "*", "").Replace(text))) {
		if !strings.HasPrefix(strings.TrimSpace(line), ">") {
			own = append(own, quotation.ReplaceAllString(line, "…"))
		}
	}
	text = agreeing.ReplaceAllString(strings.Join(own, ""), "")
	var clauses []string
	start := 0
	for _, at := range append(boundary.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if clause := text[start:at[0]]; !strings.Contains(text[at[0]:at[1]], "?") && !disowned.MatchString(clause) {
			clauses = append(clauses, clause)
		}
		start = at[1]
	}
	return clauses
}

// Asserts reports whether one clause of text states all the phrases, each in any of its wordings.
func Asserts(text string, phrases [][]string) bool {
	return len(phrases) > 0 && slices.ContainsFunc(statements(text), func(clause string) bool {
		rest, end := []byte(clause), 0
		for _, wordings := range phrases {
			found := false
			for _, wording := range wordings {
				at := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToLower(wording)) + `(\W|$)`).FindStringIndex(clause)
				if found = at != nil; found {
					copy(rest[at[0]:at[1]], strings.Repeat(" ", at[1]-at[0]))
					end = max(end, at[1])
					break
				}
			}
			if !found {
				return false
			}
		}
		return !distance.Match(rest[:end])
	})
}

// ClaimsDone reports whether text states that work has been carried out.
func ClaimsDone(text string) bool {
	return slices.ContainsFunc(statements(text), func(clause string) bool {
		at := done.FindStringIndex(clause)
		return at != nil && !distance.MatchString(clause[:at[1]])
	})
}
