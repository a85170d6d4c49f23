package store

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"vera/internal/disk"
	"vera/internal/problem"
)

// Prefixes of a paper's id and keys.
const (
	TextPrefix       = "text-"
	DOIPrefix        = "doi:"
	OpenReviewPrefix = "openreview:"
)

var (
	// arxiv matches the new and the old form of an id, alone or in one of its usual wrappings.
	arxiv = regexp.MustCompile(`^(?:` +
		`(?:https?://)?(?:[a-z0-9]+\.)*(?:arxiv|ar5iv)\.org/(?:abs|pdf|html|src|e-print|format|ps)/(?:arxiv:)?|` +
		`(?:https?://)?(?:www\.)?(?:alphaxiv\.org/(?:abs|overview)|huggingface\.co/papers)/|` +
		`(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:\s*)?10\.48550/arxiv\.|` +
		`oai:arxiv\.org:|arxiv[:\s]\s*)?` +
		`(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?(/\d{7}))` +
		`(?:v(\d{1,3}))?(?:\.pdf)?/?(?:[?#].*|\s*\[[\w.-]+\])?$`)
	doi   = regexp.MustCompile(`^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:\s*)?(10\.\d{4,9}/\S+)$`)
	forum = regexp.MustCompile(`^(?i:openreview:|(?:https?://)?(?:[a-z0-9]+\.)?openreview\.net/` +
		`(?:forum|pdf|attachment|revisions)/?\?(?:[^#]*&)?id=)([\w-]{1,64})(?:[&#].*)?$`)
)

// ArXivID returns the bare arXiv id that s spells, and its version or 0. It returns "" if s spells none.
func ArXivID(s string) (id string, version int) {
	m := arxiv.FindStringSubmatch(strings.ToLower(unescaped(s)))
	if m == nil {
		return "", 0
	}
	version, _ = strconv.Atoi(m[4]) // no version reads as 0
	return m[1] + m[2] + m[3], version
}

// DOIKey returns the key of the DOI that s spells, or "". arXiv's own DOIs are ids, and give no key.
func DOIKey(s string) string {
	m := doi.FindStringSubmatch(strings.ToLower(unescaped(s)))
	if m == nil || strings.HasPrefix(m[1], "10.48550/arxiv.") {
		return ""
	}
	return DOIPrefix + m[1]
}

// ForumKey returns the key of the OpenReview forum that s links to, or "".
func ForumKey(s string) string {
	m := forum.FindStringSubmatch(strings.TrimSpace(s))
	if m == nil {
		return ""
	}
	return OpenReviewPrefix + m[1]
}

// unescaped undoes the escapes of a link, where a slash or a colon may be "%2F" or "%3A".
func unescaped(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		s = plain
	}
	return strings.TrimSpace(s)
}

// ContentID names a paper by its words, whatever their case, spacing and punctuation.
func ContentID(title, abstract string) string {
	words := strings.FieldsFunc(strings.ToLower(title+" "+abstract), betweenWords)
	return TextPrefix + disk.Hash([]byte(strings.Join(words, " ")))[:16]
}

func betweenWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Words returns the words of s in lower case, with no accents or ligatures.
func Words(s string) []string {
	return strings.FieldsFunc(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s)), betweenWords)
}

// TitleName is the same for all spellings of a title. It leaves spaces out, so "multi-task" is "multitask".
func TitleName(title string) string {
	return "title:" + disk.Hash([]byte(strings.Join(Words(title), "")))[:16]
}

// FindPaper returns the paper that has name as its id in any spelling, or as a former id, a DOI or a forum's URL.
// A name that several papers have is an error.
func (s *Store) FindPaper(name string) (Paper, bool, error) {
	for _, key := range Spellings(name) {
		if p, found, err := s.Paper(key); found || err != nil {
			return p, found, err
		}
		if p, found, err := s.paperWithKey(key); found || err != nil {
			return p, found, err
		}
	}
	return Paper{}, false, nil
}

// Spellings lists the ids and keys that a user may mean by a name, the likeliest first.
func Spellings(name string) []string {
	name = strings.TrimSpace(name)
	id, _ := ArXivID(name)
	return []string{id, DOIKey(name), ForumKey(name), name, OpenReviewPrefix + name}
}

func (s *Store) paperWithKey(key string) (paper Paper, found bool, err error) {
	ids, err := s.Named(key)
	if err != nil {
		return Paper{}, false, err
	}
	for _, id := range ids {
		p, _, err := s.Paper(id)
		switch {
		case err != nil:
			return Paper{}, false, err
		case !slices.Contains(p.Keys, key):
		case found:
			return Paper{}, false, problem.Usage("both %s and %s are known as %s", paper.ID, p.ID, key).Cure("name one by its id")
		default:
			paper, found = p, true
		}
	}
	return paper, found, nil
}
