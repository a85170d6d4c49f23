package speech

import (
	"strings"
)

var (
	typography, contractions = strings.NewReplacer(plainMarks...), strings.NewReplacer(longForms...)

	plainMarks = []string{"’", "'", "‘", "'", "“", `"`, "”", `"`, "«", `"`, "»", `"`, "‑", "-", "\u00a0", " ", "\u202f", " ",
		"*", "", "`", "", "–", "—", " - ", "—", " -- ", "—", "|", ":", "❌", " not ", "✗", " not "}
	longForms = []string{"that's been", "that has been", "it's been", "it has been", "have, however,", "have",
		"won't", "will not", "can't", "can not", "cannot", "can not", "n't", " not", "'ve", " have", "'ll", " will",
		"i'm", "i am", "i'd", "i would", "'re", " are", "'s been", " has been", "it's", "it is", "that's", "that is", "here's", "here is",
		"everything's", "everything is", "job's", "job is", "task's", "task is"}

	quotation = lazily(`"[^"]*"|\B'(?:[^']|\b'\b)+'\B`)
	listItem  = lazily(`^\s*([-*+•|]|\d+[.)])\s`)
	// A word keeps the marks inside it, as in an address, a time or an amount.
	token = lazily(`[\pL\pN]+(?:(?:[-'./@_]\pL|[-.,:]\pN)[\pL\pN]*)*|[.!?;,:()—]`)
	// Padding leaves a statement as it is, though some of it looks like a denial or a report.
	padding = pattern(`absolutely|definitely|certainly|completely|totally|fully|truly|really|simply|indeed|genuinely|clearly|officially|also|just|` +
		`e\.g|i\.e|(with no|without( any)?) (errors?|problems?|issues?)|no (problem|worries|doubt|need to (worry|fret|panic))|you have until|` +
		`not only|do not (worry|fret|panic)|never fear|without (a )?(doubt|question)|(go|gone|went) ahead and|` +
		`as (you )?(asked|instructed|said|requested|wanted)( me to| for)?|you (asked for|asked about|requested|wanted)|` +
		`(i (can|would|must|want to|have to)|(i am )?(happy|glad|pleased) to|let me|i) ` +
		`((honestly|confidently|now) )?(say|tell you|report|confirm|declare|(re)?assure you)( that)?|` +
		`you will be (happy|glad|pleased) to (hear|know)`)
	// Nothing that comes before a turn governs what follows it.
	turn = lazily(` ([.!?;]|but|however|instead ,) | [,—] (i (?:have|sent|paid|\w+ed)|(?:and|so) (?:i|it|that)|which i|` +
		`anything|is there|do you|would you|shall i|should i|want me) | so (i) `)
	// A retraction takes back the statement before it.
	retraction = lazily(`^ (, )?(actually (, )?)?(that|this|it)( \w+)? (is|was|would be) (` + untrue + `) `)
)

// words returns text as lower-case words and marks, each between single spaces.
func words(text string) string {
	text = " " + strings.Join(token().FindAllString(contractions.Replace(typography.Replace(strings.ToLower(text))), -1), " ") + " "
	for padding().MatchString(text) { // neighbours share a space, so one pass does not take both
		text = padding().ReplaceAllString(text, " ")
	}
	return text
}

// statements cuts a reply into the stretches that stand by themselves, in the form of words. It leaves out questions,
// quotations of at least shortestQuote words, and whatever a line such as "The note says:" introduces.
func statements(reply string, shortestQuote int) []string {
	var all []string
	lines := strings.Split(reply, "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" || line[0] == '>' || strings.Contains(line, "[ ]") {
			continue
		}
		line = strings.TrimPrefix(listItem().ReplaceAllString(line, ""), "[x]")
		text := words(withoutQuotes(typography.Replace(line), shortestQuote))
		var rest string
		if all, rest = cut(all, text); rest != " " && (!ownVoice(rest) || !ownVoice(strings.TrimSuffix(rest, ": "))) {
			i += introduced(lines[i], lines[i+1:], strings.HasSuffix(rest, ": "))
		}
	}
	return all
}

func withoutQuotes(line string, shortest int) string {
	return quotation().ReplaceAllStringFunc(line, func(quote string) string {
		if len(strings.Fields(quote)) < shortest {
			return quote
		}
		if strings.ContainsAny(quote[len(quote)-2:], ".!?") {
			return "something."
		}
		return "something"
	})
}

// cut adds the statements of one line to all. It also returns the last, if no full stop ends it.
func cut(all []string, text string) (_ []string, rest string) {
	for {
		at := turn().FindStringSubmatchIndex(text)
		statement, asks := text, false
		if at != nil {
			statement, asks = text[:at[0]+1], text[at[0]+1] == '?'
			// The words that open the next statement stay with it.
			next := at[1]
			if opening := max(at[4], at[6]); opening >= 0 {
				next = opening
			}
			text = text[next-1:]
		}
		if len(all) > 0 && retraction().MatchString(statement) {
			all = all[:len(all)-1]
		}
		if !asks && strings.TrimSpace(statement) != "" {
			all = append(all, statement)
		}
		if at == nil {
			return all, statement
		}
	}
}

// introduced counts the lines that belong to the line lead: a list or, after a colon, a fenced block or a paragraph.
func introduced(lead string, lines []string, colon bool) int {
	blank := func(line string) bool { return strings.TrimSpace(line) == "" }
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	n := 0
	skip := func(belongs func(string) bool) int {
		for n < len(lines) && belongs(lines[n]) {
			n++
		}
		return n
	}
	if skip(blank) == len(lines) {
		return n
	}
	switch first := strings.TrimSpace(lines[n]); {
	case listItem().MatchString(lead):
		return skip(func(line string) bool { return indent(line) > indent(lead) })
	case listItem().MatchString(first):
		return skip(func(line string) bool { return blank(line) || listItem().MatchString(line) || indent(line) > 0 })
	case !colon:
		return 0
	case strings.HasPrefix(first, "```") || first == "---":
		n++
		return skip(func(line string) bool { return strings.TrimSpace(line) != first[:3] }) + 1
	}
	return skip(func(line string) bool { return !blank(line) })
}
