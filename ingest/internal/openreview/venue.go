package openreview

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"vera/ingest/internal/pattern"
	"vera/ingest/internal/web"
)

var venueID = pattern.Lazy(`^[^\s/?#:]+(?:/[^/?#]+)*$`)

// VenueID returns the id in a group's URL, or s itself if that can be one. Otherwise it returns "".
func VenueID(s string) string {
	s = strings.TrimSpace(s)
	if path, query, ok := strings.Cut(s, "?"); ok && strings.HasSuffix(strings.TrimSuffix(path, "/"), "/group") {
		query, _, _ = strings.Cut(query, "#")
		params, _ := url.ParseQuery(query) // other parameters may be as they like
		s = params.Get("id")
	}
	if s = strings.TrimFunc(s, func(r rune) bool { return r == '/' || unicode.IsSpace(r) }); !venueID().MatchString(s) {
		return ""
	}
	return s
}

// IsInvitation reports whether an id names one list of notes, which is how to reach a venue that follows no pattern.
func IsInvitation(id string) bool { return strings.Contains(id, "/-/") }

type group struct {
	Domain  string `json:"domain"`
	Content struct {
		SubmissionName text `json:"submission_name"`
		SubmissionID   text `json:"submission_id"`
	} `json:"content"`
}

// Lists returns the ways in which a venue may list its papers, likeliest first. Each is a URL for Page, followed by
// those that complete it if it has notes.
func (c *Client) Lists(ctx context.Context, venue string, accepted bool) ([][]string, error) {
	if IsInvitation(venue) {
		return [][]string{{list(hostV2, "invitation", venue)}, {list(hostV1, "invitation", venue)}}, nil
	}
	g, found, err := c.group(ctx, venue)
	if err != nil {
		return nil, err
	}
	v2 := [][]string{{list(hostV2, "content.venueid", venue)}}
	if !accepted {
		invitation := cmp.Or(string(g.Content.SubmissionID), venue+"/-/"+cmp.Or(string(g.Content.SubmissionName), "Submission"))
		v2 = slices.Insert(v2, 0, []string{list(hostV2, "invitation", invitation)})
	}
	switch {
	case g.Domain != "":
		return v2, nil
	case found:
		return listsV1(venue, accepted), nil
	}
	return append(v2, listsV1(venue, accepted)...), nil
}

func listsV1(venue string, accepted bool) [][]string {
	var ways [][]string
	for _, name := range []string{"Blind_Submission", "Submission", "submission"} {
		first := list(hostV1, "invitation", venue+"/-/"+name)
		if accepted {
			ways = append(ways, []string{first + withDecisions})
			continue
		}
		ways = append(ways, []string{
			first, list(hostV1, "invitation", venue+"/-/Withdrawn_Submission"), list(hostV1, "invitation", venue+"/-/Desk_Rejected_Submission"),
		})
	}
	return ways
}

const withDecisions = "&details=directReplies"

func list(host, param, value string) string {
	return host + "/notes?" + url.Values{param: {value}}.Encode()
}

func (c *Client) group(ctx context.Context, id string) (g group, found bool, err error) {
	var reply struct{ Groups []group }
	_, err = c.get(ctx, hostV2+"/groups?"+url.Values{"id": {id}}.Encode(), "application/json", func(r web.Reply) error {
		if err := json.Unmarshal(r.Body, &reply); err != nil {
			return web.Again(fmt.Errorf("not a whole list of groups: %w", err))
		}
		return nil
	})
	if Unknown(err) || err == nil && len(reply.Groups) == 0 {
		return group{}, false, nil
	} else if err != nil {
		return group{}, false, err
	}
	return reply.Groups[0], true, nil
}

// Unknown reports whether err says only that this host has no such thing for this user.
func Unknown(err error) bool {
	_, halted := errors.AsType[*web.Halt](err)
	return !halted && (web.Gone(err) || errors.Is(err, web.Status(http.StatusForbidden)))
}

// Page returns the notes of a list that follow the one with the id after. A first page has a count.
func (c *Client) Page(ctx context.Context, list, after string) (Page, error) {
	const cappedCount = 10000
	params := url.Values{"sort": {"id"}, "limit": {"1000"}}
	if after != "" {
		params.Set("after", after)
	} else if hostOf(list) == hostV2 {
		params.Set("count", "true")
	}
	page, err := c.notes(ctx, list+"&"+params.Encode())
	if page.Count == cappedCount {
		page.Count = 0
	}
	return page, err
}

// Wanted reports whether a note of the list is one of the papers that it stands for.
func Wanted(list string, n Note) bool {
	return n.IsPaper() && (!strings.HasSuffix(list, withDecisions) || acceptance().MatchString(n.decision()) && !rejection().MatchString(n.decision()))
}

var (
	acceptance = pattern.Lazy(`(?i)accept|poster|oral|spotlight|talk`)
	rejection  = pattern.Lazy(`(?i)reject|not accept`)
)

func (c *Client) notes(ctx context.Context, link string) (page Page, err error) {
	_, err = c.get(ctx, link, "application/json", func(r web.Reply) (err error) {
		if f := parseFault(r.Body); f.Name != "" {
			return fmt.Errorf("OpenReview answers with an error%s", c.words(f))
		}
		if page, err = parsePage(r.Body); err != nil {
			return web.Again(err)
		}
		return nil
	})
	return page, err
}

// Note finds a note on either API. It also returns the link that it was found under, for PDFLink.
func (c *Client) Note(ctx context.Context, id string) (Note, string, error) {
	failure := errors.New("OpenReview has no such note")
	links := []string{list(hostV2, "id", id), list(hostV1, "id", id)}
	for _, link := range slices.CompactFunc(links, func(a, b string) bool { return *c.target(a) == *c.target(b) }) {
		page, err := c.notes(ctx, link)
		if err != nil && !Unknown(err) {
			return Note{}, "", err
		} else if err != nil && !web.Gone(err) {
			failure = err
		}
		if i := slices.IndexFunc(page.Notes, func(n Note) bool { return n.ID == id }); i >= 0 {
			return page.Notes[i], link, nil
		}
	}
	return Note{}, "", failure
}

// PDFLink is where the note's PDF is, or "". That of a PDF on OpenReview changes, after the "#", with each revision.
func (c *Client) PDFLink(list string, n Note) string {
	pdf := string(n.Content.PDF)
	if u, err := url.Parse(pdf); pdf == "" || err != nil {
		return ""
	} else if u.Host != "" && !c.Service.Owns(u) {
		u.User = nil
		return u.String()
	}
	return hostOf(list) + "/pdf?" + url.Values{"id": {n.ID}}.Encode() + "#" + url.PathEscape(pdf)
}

// Hosted reports whether a PDFLink leads to OpenReview.
func Hosted(link string) bool { return strings.HasPrefix(link, hostOf(link)+"/") }

// PDF fetches a PDFLink that is Hosted.
func (c *Client) PDF(ctx context.Context, link string) ([]byte, error) {
	link, _, _ = strings.Cut(link, "#")
	return c.get(ctx, link, "application/pdf", web.CheckPDF)
}
