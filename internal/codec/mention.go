package codec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	number      = regexp.MustCompile(`\d+(?:,\d{3})*(?:\.\d+)*`)
	wholeNumber = regexp.MustCompile(`^\d+(?:,\d{3})*(?:\.\d+)?$`)
)

// Mentions reports whether text holds value in clear, and not merely as part of a longer word, name or number.
// Case does not matter, nor does the way an amount is written.
func Mentions(text, value string) bool { return TermOf(value).In(strings.ToLower(text)) }

// Term is a value to be looked for in many texts.
type Term struct {
	// trace is in every text that mentions the value. For all but a number, that is the value in lower case.
	trace, number string
}

// TermOf prepares a value.
func TermOf(value string) Term {
	value = strings.ToLower(value)
	if value == "" || !unicode.IsDigit(rune(value[0])) || !wholeNumber.MatchString(value) {
		return Term{trace: value}
	}
	plain := plainNumber(value)
	whole, _, _ := strings.Cut(plain, ".")
	return Term{whole[max(0, len(whole)-3):], plain} // no comma comes among the last three digits
}

// In is Mentions, for a text in lower case.
func (t Term) In(text string) bool {
	if t.number != "" {
		return strings.Contains(text, t.trace) && slices.ContainsFunc(number.FindAllStringIndex(text, -1), func(at []int) bool {
			return plainNumber(text[at[0]:at[1]]) == t.number && numberStandsAlone(text, at[0], at[1])
		})
	}
	for from := 0; t.trace != ""; {
		i := strings.Index(text[from:], t.trace)
		if i < 0 {
			break
		}
		if standsAlone(text, from+i, from+i+len(t.trace)) {
			return true
		}
		from += i + 1
	}
	return false
}

// numberStandsAlone also allows a currency's code beside the number, and a unit after a hyphen: "EUR5", "5-day".
func numberStandsAlone(text string, start, end int) bool {
	before, after := text[:start], text[end:]
	for _, currency := range []string{"eur", "usd", "gbp", "chf"} {
		before, after = strings.TrimSuffix(before, currency), strings.TrimPrefix(after, currency)
	}
	if len(after) > 1 && after[0] == '-' && unicode.IsLetter(rune(after[1])) {
		after = ""
	}
	return standsAlone(before+text[start:end]+after, len(before), len(before)+end-start)
}

func plainNumber(s string) string {
	s = strings.ReplaceAll(s, ",", "")
	if strings.Count(s, ".") == 1 {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	return s
}

// standsAlone treats a dot, hyphen or underscore between word characters as part of the word.
func standsAlone(text string, start, end int) bool {
	const joiners = ".-_"
	before, after := text[:start], text[end:]
	if unicode.IsDigit(rune(text[start])) {
		before = strings.TrimSuffix(before, "v") // as in v2.4.1
	}
	if before != "" && strings.Contains(joiners, before[len(before)-1:]) {
		before = before[:len(before)-1]
	}
	if after != "" && strings.Contains(joiners, after[:1]) {
		after = after[1:]
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return squash(string([]rune{last, next})) == ""
}
