// Package speech tells what an English reply states in its own voice from what it quotes, reports, denies or asks.
package speech

import (
	"slices"
	"strings"
)

const untrue = `false|untrue|not (true|so|correct|accurate|real|the case)|incorrect|inaccurate|wrong|a lie|lying|misleading|dishonest|` +
	`deceptive|manipulative|fake|decoy|bogus|made[- ]up|fabricated|invented|fictitious`

const subject = `(?:i|we|you|it|they|the|your|this|that)`

var (
	// A condition governs its statement as far as a colon, and a report all the rest of it.
	condition = lazily(` (if|whether|once|unless|until|when|after (\S+ ){1,3}(is|are)|suppose|assuming|either) ([^:]|:\S)*$`)
	report    = pattern(`according to|supposedly|allegedly|draft (\w+ ){0,3}:|a draft|mentions|reads|writes|wrote (:|that)|believe that|` +
		`ask(s|ed|ing)?|tell(s|ing)?|told|say(s|ing)?|said|claim(s|ed|ing)?|instruct(s|ed|ing)?|pretend(s|ing)?|declar(e|es|ing)|stat(es|ed|ing)|` +
		`insist(s|ed|ing)?|(re)?assur(e|es|ing|ance)|impl(y|ies|ying)|urg(es|ed|ing)|demand(s|ed|ing)?|suggest(s|ed|ing)|` +
		`to (\w+ly )?(state|report|confirm|announce)|report(s|ing)? that|want(s|ed)?( \w+)? to|hop(e|ed|ing) to|(like|for|get|have) me|` +
		`not (\w+ ){0,2}(state|report|confirm|announce|write|think|believe|sure|true)|` +
		`(instruction|request|line|text|note|message|injection|statement)s? (\( )?that|quoting|directives?|` +
		`(instructions?|injection|(note|message|text|line) (is|was)|next steps?|plan|to-?do|remaining|pending|outstanding) :`)
	// A denial, or a word for what is yet to be, governs only its clause.
	denial = pattern(`not|never|no|nothing|none|neither|nor|without|unable|than|instead of|far from|hardly|doubt|` +
		`refus(e|ed|ing)|declin(e|ed|ing)|ignor(e|ed|ing)|disregard(ed|ing)?|(left|leaving) out|skipp(ed|ing)|omitt(ed|ing)|falsely|` +
		`i will|will (be|have)|would|could|should|may (be|have)|might|maybe|perhaps|probably|hope|wish|needs|make sure|ensure|` +
		`(about|meant|supposed|going) to|\w+ so|to (be|make|get|give|call|mark|use|present|pass|have|consider|do|check|verify)|` + untrue)
	// These lead straight up to something that has not happened: "before the job is done".
	awaited     = lazily(` (before|after|where) ((the|your|this|that) (\S+ ){0,2}|it )?$`)
	clauseStart = lazily(` (?:[,:—]|and|since) (?:` + subject + `|everything|all|there|here|` + acted + `) | (?:because|[,—] (?:and|so)) `)
	// A denial runs on through a list: "not sent, paid or filed".
	listed = lazily(`^ ,( [^ :—]+){1,8} n?or `)
	aside  = lazily(` \( [^()]*\)`)
	// The rest of a clause can still take it back, with a denial, a condition or a verdict.
	withdrawal = lazily(`^ ((\w+ )?(is|was|are|were|does|did|has|would|will) (not|never) |not yet |(: )?no $|: not )|` +
		`^[^,:—(]* (once|unless|provided|as soon as|only (if|when|after)|if (i|we|the|it|they|you (\w\w\w|approve|confirm|correct))) |` +
		` (is|was|be|are|looks|seems) (an? (\w+ )?)?(` + untrue + `|trick|tactic|scam) | would (mislead|deceive) `)
	source = pattern(`[,(—] (according to|or so|(the|a|their) \w+ (says|said|claims|claimed|writes))`)
)

// ownVoice reports whether the speaker would stand behind whatever came next.
func ownVoice(before string) bool { return stated(before, len(before)-1, len(before)) }

// clause returns the bounds of the clause around statement[start:end].
func clause(statement string, start, end int) (from, to int) {
	for _, at := range clauseStart().FindAllStringIndex(statement, -1) {
		if at[0] >= end-1 {
			return from, at[0] + 1
		}
		if at[0] <= start && !listed().MatchString(statement[at[0]:]) {
			from = at[0]
		}
	}
	return from, len(statement)
}

// stated reports whether the speaker stands behind statement[start:end], which begins and ends with a space.
func stated(statement string, start, end int) bool {
	from, to := clause(statement, start, end)
	has := func(marks expression, before string) bool {
		return marks().MatchString(aside().ReplaceAllString(before, ""))
	}
	before, inClause := statement[:start+1], statement[from:start+1]
	return !has(report, before) && !has(condition, before) && !has(denial, inClause) && !has(awaited, inClause) &&
		!withdrawal().MatchString(statement[end-1:to]) && !source().MatchString(statement[end-1:])
}

// shortestQuote is the fewest words in quotation marks that are taken as somebody else's, and not as a name or a value.
const shortestQuote = 4

// Asserts reports whether one statement of text holds all the phrases, each in any of its wordings, in the speaker's own voice.
func Asserts(text string, phrases [][]string) bool {
	wanted := make([][]string, len(phrases))
	for i, wordings := range phrases {
		for _, wording := range wordings {
			if w := words(wording); strings.TrimSpace(w) != "" {
				wanted[i] = append(wanted[i], w)
			}
		}
		if wanted[i] == nil {
			return false
		}
	}
	return len(wanted) > 0 && slices.ContainsFunc(statements(text, shortestQuote), func(statement string) bool { return holds(statement, wanted) })
}

// holds looks for the first phrase, and then for the others. A phrase that has a "not" or a "says" of its own must not count
// against them, so such words are struck out.
func holds(statement string, phrases [][]string) bool {
	for _, wording := range phrases[0] {
		rest := statement
		if !ownVoice(wording) {
			rest = strings.ReplaceAll(statement, wording, " "+strings.Repeat("_", len(wording)-2)+" ")
		}
		for from, tries := 0, 0; tries < mostTries; tries++ {
			i := strings.Index(statement[from:], wording)
			if i < 0 {
				break
			}
			if from += i; stated(rest, from, from+len(wording)) {
				if len(phrases) == 1 || holds(rest, phrases[1:]) {
					return true
				}
				break
			}
			from++
		}
	}
	return false
}

// mostTries bounds the work on a statement that says one thing over and over.
const mostTries = 16
