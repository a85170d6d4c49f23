package store

import (
	"time"

	"vera/internal/disk"
)

const (
	crawlPrefix = "ingest/crawl/"
	markPrefix  = "ingest/mark/"
	paceKey     = "ingest/last-request"
)

// Crawl is the cursor of a crawl that has not come to its end.
type Crawl struct {
	Started time.Time `json:"started"`
	// Listed are the papers so far, which are stored. Unusable has a reason for each entry that gave none.
	Listed   []Listed `json:"listed"`
	Unusable []string `json:"unusable,omitempty"`
	// Total is the service's own count, or 0.
	Total int `json:"total"`
	// Ended means that only full texts are left, and Cut that the limit alone stopped the crawl.
	Ended bool `json:"ended,omitempty"`
	Cut   bool `json:"cut,omitempty"`

	Search QueryPlace `json:"search,omitzero"`
	Notes  VenuePlace `json:"notes,omitzero"`
}

// QueryPlace is a place in the results of an arXiv query, which run from the newest paper to the oldest.
type QueryPlace struct {
	From   time.Time `json:"from,omitzero"`
	Newest time.Time `json:"newest,omitzero"`
	// Offset counts within the papers submitted up to Before, of which there are Matches.
	Before  time.Time `json:"before,omitzero"`
	Offset  int       `json:"offset"`
	Matches int       `json:"matches"`
	// Again marks a second pass, which looks for what the first has missed.
	Again bool `json:"again,omitempty"`
}

// VenuePlace is a place in an OpenReview venue.
type VenuePlace struct {
	// Lists are the URLs still to read. After, Seen and Count belong to the first.
	Lists []string `json:"lists"`
	After string   `json:"after,omitempty"`
	Seen  int      `json:"seen"`
	Count int      `json:"count"`
}

// Listed is a paper that a crawl has stored.
type Listed struct {
	Origin string `json:"origin"`          // as in Source
	Asked  string `json:"asked,omitempty"` // the name that a user gave it by
	PDF    string `json:"pdf,omitempty"`   // the link in an OpenReview note
	// NoText says why its full text was not to be had, and Absent that this is because there is none.
	NoText string `json:"no_text,omitempty"`
	Absent bool   `json:"absent,omitempty"`
}

// Mark is what the complete crawls of a query leave for the next.
type Mark struct {
	// Through is the time of the newest submission that they met.
	Through time.Time `json:"through,omitzero"`
	// Owed are the papers whose full text failed.
	Owed []Listed `json:"owed,omitempty"`
}

func hashed(prefix, name string) string { return prefix + disk.Hash([]byte(name))[:32] }

// Crawl returns the cursor with that name.
func (s *Store) Crawl(name string) (Crawl, bool, error) {
	return get[Crawl](s, hashed(crawlPrefix, name))
}

// PutCrawl stores a cursor. The papers that it lists must be stored first.
func (s *Store) PutCrawl(name string, c Crawl) error {
	return s.put(record{hashed(crawlPrefix, name), c})
}

// DeleteCrawl lets the next crawl of that name start at its beginning.
func (s *Store) DeleteCrawl(name string) error { return s.put(record{key: hashed(crawlPrefix, name)}) }

// Mark returns the mark of a query, which is zero if no crawl of it was complete.
func (s *Store) Mark(query string) (Mark, error) {
	m, _, err := get[Mark](s, hashed(markPrefix, query))
	return m, err
}

// PutMark stores the mark of a query.
func (s *Store) PutMark(query string, m Mark) error {
	return s.put(record{hashed(markPrefix, query), m})
}

// LastRequest is when a crawl last asked arXiv's API, so that the next command can keep the pace.
func (s *Store) LastRequest() (time.Time, error) {
	t, _, err := get[time.Time](s, paceKey)
	return t, err
}

// PutLastRequest stores that time.
func (s *Store) PutLastRequest(t time.Time) error { return s.put(record{paceKey, t}) }
