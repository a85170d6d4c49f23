package arxiv

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"vera/ingest/internal/pattern"
)

// Query is a search, within the times of submission that are not zero.
type Query struct {
	Text     string
	From, To time.Time
}

var (
	// encoded matches a query that was copied from a URL, where "+" is a space.
	encoded = pattern.Lazy(`\+(?:AND|OR|ANDNOT|TO)\+|%2[28]`)
	bracket = pattern.Lazy(`(?:\w+:)?\(|\)`)
	phrase  = pattern.Lazy(`"[^"]*"|\[[^"()\[\]]*\]`)
)

// CleanQuery gives a user's query the form that is sent, and refuses one that brackets could not hold.
func CleanQuery(text string) (string, error) {
	if plain, err := url.QueryUnescape(text); err == nil && encoded().MatchString(text) {
		text = plain
	}
	text = strings.Join(strings.Fields(strings.NewReplacer("“", `"`, "”", `"`).Replace(text)), " ")
	bare, depth := phrase().ReplaceAllString(text, "x"), 0
	for _, r := range bare {
		if r == '(' {
			depth++
		} else if r == ')' {
			if depth--; depth < 0 {
				break
			}
		}
	}
	switch {
	case text == "":
		return "", errors.New("it is empty")
	case strings.Contains(bare, `"`):
		return "", errors.New("a quotation mark has no partner")
	case depth != 0 || strings.ContainsAny(bare, "[]"):
		return "", errors.New("a bracket has no partner")
	}
	return text, nil
}

// LooseWords reports whether two terms of a query have no operator between them. arXiv does not say what that means.
func LooseWords(text string) bool {
	afterTerm := false
	for term := range strings.FieldsSeq(bracket().ReplaceAllString(phrase().ReplaceAllString(text, "x"), " ")) {
		operator := term == "AND" || term == "OR" || term == "ANDNOT"
		if afterTerm && !operator {
			return true
		}
		afterTerm = !operator
	}
	return false
}

// encode closes an open range with dates, since arXiv takes no wildcard.
func (q Query) encode(now time.Time) string {
	const minute = "200601021504"
	if q.From.IsZero() && q.To.IsZero() {
		return q.Text
	}
	from, to := "198601010000", fmt.Sprintf("%d12312359", now.Year()+1)
	if !q.From.IsZero() {
		from = q.From.UTC().Format(minute)
	}
	if !q.To.IsZero() {
		to = q.To.UTC().Format(minute)
	}
	return fmt.Sprintf("(%s) AND submittedDate:[%s TO %s]", q.Text, from, to)
}
