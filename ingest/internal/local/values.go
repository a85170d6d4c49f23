package local

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var conjunction = regexp.MustCompile(`,? (?:and|&) `)

// splitAuthors takes commas as separators unless they turn a name round, as in "Doe, Jane and Roe, Ann".
func splitAuthors(s string) []string {
	if strings.ContainsAny(s, ";|") {
		return strings.FieldsFunc(s, func(r rune) bool { return r == ';' || r == '|' })
	}
	var names []string
	for _, part := range conjunction.Split(s, -1) {
		pieces := strings.Split(part, ",")
		if len(pieces) == 2 && len(strings.Fields(pieces[0])) == 1 {
			pieces = []string{part}
		}
		names = append(names, pieces...)
	}
	return names
}

func splitCategories(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" ,;|", r) })
}

var (
	yearFirst   = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:$|[T ])`)
	yearLast    = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$`)
	dateLayouts = []string{
		"2006-1-2", "20060102", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006",
		time.RFC1123, time.RFC1123Z,
	}
)

// date gives YYYY-MM-DD where s can mean only one day. Anything else, such as 01/02/2024, stays as written.
func date(s string) string {
	day := s
	if m := yearFirst.FindStringSubmatch(s); m != nil {
		day = strings.Join(m[1:], "-")
	}
	if m := yearLast.FindStringSubmatch(s); m != nil {
		a, _ := strconv.Atoi(m[1]) // the pattern admits only digits
		b, _ := strconv.Atoi(m[2])
		if a == b || max(a, b) > 12 {
			day = fmt.Sprintf("%s-%d-%d", m[3], min(a, b), max(a, b))
		}
	}
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, day); err == nil {
			return t.Format(time.DateOnly)
		}
	}
	return s
}
