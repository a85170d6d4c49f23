// Package openreview reads both versions of OpenReview's API.
package openreview

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"vera/ingest/internal/pattern"
	"vera/ingest/internal/web"
	"vera/internal/store"
)

// Note is a paper or a reply to one, from either API.
type Note struct {
	ID          string   `json:"id"`
	Forum       string   `json:"forum"`
	ReplyTo     string   `json:"replyto"`
	Invitation  string   `json:"invitation"`
	Invitations []string `json:"invitations"`
	ExternalIDs []string `json:"externalIds"`
	// Times are Unix milliseconds.
	Made     float64 `json:"cdate"`
	Stored   float64 `json:"tcdate"`
	Public   float64 `json:"odate"`
	Accepted float64 `json:"pdate"`
	Deleted  float64 `json:"ddate"`
	Content  struct {
		Title    text  `json:"title"`
		Abstract text  `json:"abstract"`
		Authors  names `json:"authors"`
		PDF      text  `json:"pdf"`
		HTML     text  `json:"html"`
		DOI      text  `json:"doi"`
		VenueID  text  `json:"venueid"`
		Decision text  `json:"decision"`
		// Recommendation is where some venues put their decision.
		Recommendation text `json:"recommendation"`
	} `json:"content"`
	Details struct {
		DirectReplies []Note `json:"directReplies"`
	} `json:"details"`
}

// Page is one reply of /notes.
type Page struct {
	Notes []Note `json:"notes"`
	Count int    `json:"count"`
}

// ParseNotes returns the papers of a reply from either API. Reviews, comments and deleted notes are left out.
func ParseNotes(content []byte) ([]store.Paper, error) {
	page, err := parsePage(content)
	if err != nil {
		return nil, err
	}
	var papers []store.Paper
	for _, n := range page.Notes {
		if !n.IsPaper() {
			continue
		}
		p, err := n.Paper()
		if err != nil {
			return nil, fmt.Errorf("note %s: %w", n.ID, err)
		}
		papers = append(papers, p)
	}
	return papers, nil
}

func parsePage(content []byte) (Page, error) {
	var page Page
	if err := json.Unmarshal(content, &page); err != nil {
		return Page{}, fmt.Errorf("not a whole list of notes: %w", err)
	}
	if page.Notes != nil {
		return page, nil
	}
	if f := parseFault(content); f.Name != "" {
		return Page{}, fmt.Errorf("OpenReview answers with the error: %s", f)
	}
	return Page{}, errors.New(`not a list of notes: it has no "notes"`)
}

// IsPaper reports whether the note heads a forum.
func (n Note) IsPaper() bool {
	return n.ID != "" && n.ID == cmp.Or(n.Forum, n.ID) && n.ReplyTo == "" && n.Deleted == 0
}

// Paper turns the note into a paper, which has an arXiv id if the note links to one.
func (n Note) Paper() (store.Paper, error) {
	c := n.Content
	p := store.Paper{
		Title: string(c.Title), Abstract: WithoutAddresses(string(c.Abstract)), Authors: append([]string{}, c.Authors...),
		Published: n.published(), Keys: []string{store.OpenReviewPrefix + n.ID}, Withdrawn: n.withdrawn(),
	}
	if p.Title == "" {
		return store.Paper{}, errors.New("the note has no title")
	}
	for _, link := range append([]string{string(c.PDF), string(c.HTML), string(c.DOI)}, n.ExternalIDs...) {
		// The link's version is not the note's: their texts can differ.
		if id, _ := store.ArXivID(link); id != "" {
			p.ID = cmp.Or(p.ID, id)
		} else if key := store.DOIKey(link); key != "" {
			p.Keys = append(p.Keys, key)
		}
	}
	p.ID = cmp.Or(p.ID, store.ContentID(p.Title, p.Abstract))
	slices.Sort(p.Keys)
	p.Keys = slices.Compact(p.Keys)
	return p, nil
}

// published is the first day on which the paper was public, or else the day of its note.
func (n Note) published() string {
	first := cmp.Or(n.Public, n.Accepted, n.Made, n.Stored)
	if n.Accepted > 0 {
		first = min(first, n.Accepted)
	}
	const year10000 = 253402300800000
	if first <= 0 || first >= year10000 {
		return ""
	}
	return time.UnixMilli(int64(first)).UTC().Format(time.DateOnly)
}

func (n Note) withdrawn() bool {
	return strings.HasSuffix(string(n.Content.VenueID), "/Withdrawn_Submission") || strings.HasSuffix(n.Invitation, "/Withdrawn_Submission")
}

// decision is that of a v1 note's direct replies, or "".
func (n Note) decision() string {
	for _, reply := range n.Details.DirectReplies {
		if strings.HasSuffix(reply.Invitation, "Decision") || strings.HasSuffix(reply.Invitation, "Meta_Review") {
			if d := cmp.Or(reply.Content.Decision, reply.Content.Recommendation); d != "" {
				return string(d)
			}
		}
	}
	return ""
}

// text is a field that v1 gives bare and v2 wraps. A value of another type reads as none.
type text string

func (t *text) UnmarshalJSON(b []byte) error {
	*t = text(web.Line(value[string](b)))
	return nil
}

// names are strings or objects. Addresses and the placeholder of blind review are no names.
type names []string

var anonymous = pattern.Lazy(`(?i)^anonymous(?: authors?)?$`)

func (n *names) UnmarshalJSON(b []byte) error {
	items := value[[]json.RawMessage](b)
	if items == nil {
		items = []json.RawMessage{b}
	}
	for _, item := range items {
		name := cmp.Or(value[string](item), value[struct{ Fullname string }](item).Fullname)
		name = web.Line(strings.Trim(address().ReplaceAllString(name, ""), " <>(),"))
		if name != "" && !anonymous().MatchString(name) {
			*n = append(*n, name)
		}
	}
	return nil
}

// value reads a T, or {"value": T}. It is zero for anything else, since each venue defines its own fields.
func value[T any](b []byte) T {
	var wrapped struct{ Value *T }
	if json.Unmarshal(b, &wrapped) == nil && wrapped.Value != nil {
		return *wrapped.Value
	}
	var bare T
	_ = json.Unmarshal(b, &bare)
	return bare
}

var address = pattern.Lazy(`(?:\{[^{}@]{1,200}\}|[\pL\pN._%+*-]+)@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`)

// WithoutAddresses takes the e-mail addresses out of a text.
func WithoutAddresses(s string) string {
	if !strings.Contains(s, "@") {
		return s
	}
	return address().ReplaceAllString(s, "[address]")
}
