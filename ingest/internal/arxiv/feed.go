// Package arxiv reads arXiv's query API and fetches its full texts.
package arxiv

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"vera/ingest/internal/pattern"
	"vera/ingest/internal/web"
	"vera/internal/store"
)

// Feed is one reply of the query API.
type Feed struct {
	// Total counts the matches on all pages. It is -1 if the feed does not say.
	Total  int
	Papers []store.Paper
	// Unusable has a reason for each entry that gave no paper.
	Unusable []string
	// Submitted has the time of each paper's first version.
	Submitted []time.Time
}

// Entries is how far the feed advances a listing.
func (f Feed) Entries() int { return len(f.Papers) + len(f.Unusable) }

// Refusal is the message of an error entry.
type Refusal string

func (r Refusal) Error() string { return "arXiv answers with the error: " + string(r) }

// Blames reports whether the message names that paper.
func (r Refusal) Blames(id ID) bool {
	return slices.ContainsFunc(strings.Fields(string(r)), func(word string) bool {
		named, _ := store.ArXivID(strings.Trim(word, `.,;:'"()`))
		return named == id.Paper
	})
}

type atomFeed struct {
	XMLName xml.Name    `xml:"feed"`
	Total   *int        `xml:"totalResults"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string   `xml:"id"`
	Title      string   `xml:"title"`
	Summary    string   `xml:"summary"`
	Published  string   `xml:"published"`
	Authors    []string `xml:"author>name"`
	Comment    string   `xml:"comment"`
	DOIs       []string `xml:"doi"`
	Categories []struct {
		Term string `xml:"term,attr"`
	} `xml:"category"`
}

// ParseFeed reads an Atom reply in UTF-8. An error entry gives a Refusal, whatever the reply's status was.
func ParseFeed(content []byte) (Feed, error) {
	var atom atomFeed
	if err := xml.Unmarshal(legal(content), &atom); err != nil {
		return Feed{}, fmt.Errorf("not a whole Atom feed: %w", err)
	}
	feed := Feed{Total: -1}
	if atom.Total != nil {
		feed.Total = max(*atom.Total, -1)
	}
	for _, e := range atom.Entries {
		if strings.Contains(e.ID, "/api/errors") {
			return Feed{}, Refusal(web.Line(e.Summary))
		}
		p, submitted, err := e.paper()
		if err != nil {
			feed.Unusable = append(feed.Unusable, fmt.Sprintf("the entry %.80q %v", web.Line(e.ID), err))
			continue
		}
		feed.Papers, feed.Submitted = append(feed.Papers, p), append(feed.Submitted, submitted)
	}
	return feed, nil
}

// legal replaces control characters and broken UTF-8, so that one stray byte in an abstract does not cost the page.
func legal(content []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\n' {
			return ' '
		}
		return r
	}, content)
}

func (e atomEntry) paper() (store.Paper, time.Time, error) {
	p := store.Paper{Title: web.Line(e.Title), Abstract: web.Line(e.Summary), Authors: []string{}}
	p.ID, p.Version = entryID(e.ID)
	switch {
	case p.ID == "":
		return p, time.Time{}, errors.New("has no arXiv id")
	case p.Title == "":
		return p, time.Time{}, errors.New("has no title")
	}
	submitted, err := time.Parse(time.RFC3339, strings.TrimSpace(e.Published))
	if err == nil {
		submitted = submitted.UTC()
		p.Published = submitted.Format(time.DateOnly)
	}
	for _, name := range e.Authors {
		if name = web.Line(name); name != "" {
			p.Authors = append(p.Authors, name)
		}
	}
	for _, c := range e.Categories {
		if archive, _, _ := strings.Cut(c.Term, "."); archives[archive] && !slices.Contains(p.Categories, c.Term) {
			p.Categories = append(p.Categories, c.Term) // the others are ACM and MSC codes
		}
	}
	for _, doi := range strings.Fields(strings.Join(e.DOIs, " ")) {
		if key := store.DOIKey(strings.TrimRight(doi, ",;")); key != "" {
			p.Keys = append(p.Keys, key)
		}
	}
	slices.Sort(p.Keys)
	p.Keys = slices.Compact(p.Keys)
	p.Withdrawn = withdrawn(web.Line(e.Comment), p.Abstract)
	return p, submitted, nil
}

// entryID takes the id after "/abs/", since a mirror may put its own host before it.
func entryID(link string) (id string, version int) {
	if _, name, ok := strings.Cut(link, "/abs/"); ok {
		link = name
	}
	return store.ArXivID(link)
}

const thisPaper = `(?:paper|article|submission|manuscript|preprint|work|draft|version)`

var (
	notice = pattern.Lazy(`(?i)(?:^|[.:;] )(?:(?:this|the) )?` + thisPaper + ` (?:(?:has been|is|is being|was) )?(?:temporarily )?withdrawn`)
	// A comment that only mentions a withdrawal, of another paper or from a conference, is no notice.
	commentNotice = pattern.Lazy(`(?i)(?:^|[.:;] )withdrawn\b|` +
		`\b(?:we|i|authors?) (?:\w+ ){0,4}withdraw(?:n|ing|s)? (?:this|the|our|my) ` + thisPaper)
	elsewhere = pattern.Lazy(`(?i)withdra\w+ (?:\w+ \w+ )?from (\w+)`)
)

// withdrawn reads the free text, because Atom has no flag for it.
func withdrawn(comment, abstract string) bool {
	if m := elsewhere().FindStringSubmatch(comment); m != nil && !strings.EqualFold(m[1], "arxiv") {
		return false
	}
	return notice().MatchString(comment) || commentNotice().MatchString(comment) || notice().MatchString(abstract[:min(len(abstract), 60)])
}
