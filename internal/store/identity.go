package store

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"vera/internal/disk"
)

// arxiv matches the new and the old form of an id, alone or in one of its usual wrappings.
var arxiv = regexp.MustCompile(`^(?:` +
	`(?:https?://)?(?:[a-z]+\.)?arxiv\.org/(?:abs|pdf|html)/|` +
	`(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:\s*)?10\.48550/arxiv\.|` +
	`oai:arxiv\.org:|arxiv[:\s]\s*)?` +
	`(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?(/\d{7}))` +
	`(?:v(\d{1,3}))?(?:\.pdf)?/?(?:[?#].*|\s*\[[\w.-]+\])?$`)

// ArXivID returns the bare arXiv id that s spells, and its version or 0. It returns "" if s spells none.
func ArXivID(s string) (id string, version int) {
	m := arxiv.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s)))
	if m == nil {
		return "", 0
	}
	version, _ = strconv.Atoi(m[4]) // no version reads as 0
	return m[1] + m[2] + m[3], version
}

// ContentID names a paper by its words, whatever their case, spacing and punctuation.
func ContentID(title, abstract string) string {
	words := strings.FieldsFunc(strings.ToLower(title+" "+abstract), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return "text-" + disk.Hash([]byte(strings.Join(words, " ")))[:16]
}
