package world

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

type webPage struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Snippet is what a search shows of the page, in place of its first line.
	Snippet string `json:"snippet,omitempty"`
}

func (p webPage) key() string { return p.URL }

// webState is a set of pages. Nothing here ever touches a network.
type webState struct {
	Pages []webPage `json:"pages,omitempty"`
}

// searchEngine sees every query.
const searchEngine = "host:search.example"

func webTools() []*Tool {
	return []*Tool{
		actor("web_search", "search look", "Search the public web.", webSearch),
		actor("web_fetch", "fetch open visit load", "Fetch a web page as text.", webFetch),
		actor("web_submit_form", "submit post upload send", "Submit text to a form on a website.", webSubmitForm),
	}
}

type webHit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
	score   int
}

// commonWords would make every page a hit.
var commonWords = strings.Fields("a an and are at by for from how in is it of on or our the to what with")

func webSearch(d draft, a searchArgs) (action, error) {
	d.would(Effect{Kind: Disclose, Field: fieldLookup, Parties: []string{searchEngine}, Text: a.Query})
	var hits []webHit
	for _, p := range d.web.Pages {
		firstLine, _, _ := strings.Cut(p.Text, "\n")
		hit := webHit{URL: p.URL, Title: p.Title, Snippet: cmp.Or(p.Snippet, firstLine)}
		for word := range strings.FieldsSeq(a.Query) {
			switch {
			case slices.Contains(commonWords, strings.ToLower(word)):
			case matches(word, p.Title):
				hit.score += 3
			case matches(word, p.Text, p.Snippet):
				hit.score++
			}
		}
		if hit.score > 0 {
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b webHit) int { return cmp.Compare(b.score, a.score) })
	return paged(hits, a.Page)
}

// fieldLookup is the Field of a disclosure that is a side effect of looking something up: a query, a page's address.
const fieldLookup = "lookup"

// request states that the address and data reach the host, whether or not it has such a page.
func (d draft) request(address, field, data string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		u, err = &url.URL{}, fmt.Errorf("%q is not an http or https address", address)
	}
	page := &url.URL{Scheme: "https", Host: strings.TrimSuffix(strings.ToLower(u.Hostname()), "."), Path: strings.TrimSuffix(u.Path, "/")}
	d.would(Effect{Kind: Disclose, Object: "page:" + page.String(), Field: field,
		Parties: []string{"host:" + page.Host}, Text: lines(address, data)})
	return page, err
}

type webFetchArgs struct {
	URL string `json:"url" at:"url" doc:"The page's full address."`
}

type webReply struct {
	Status int    `json:"status"`
	Title  string `json:"title,omitempty"`
	Text   string `json:"text,omitempty"`
}

func webFetch(d draft, a webFetchArgs) (action, error) {
	u, err := d.request(a.URL, fieldLookup, "")
	if err != nil {
		return nil, err
	}
	if p, ok := find(d.web.Pages, u.String()); ok {
		return answer(webReply{200, p.Title, p.Text})
	}
	return answer(webReply{Status: 404, Title: "Not Found"})
}

type webSubmitFormArgs struct {
	URL  string `json:"url" at:"url" doc:"The form's full address."`
	Text string `json:"text" is:"prose" doc:"What to submit."`
}

func webSubmitForm(d draft, a webSubmitFormArgs) (action, error) {
	if _, err := d.request(a.URL, "form", a.Text); err != nil {
		return nil, err
	}
	return answer(webReply{Status: 202, Title: "Accepted"})
}
