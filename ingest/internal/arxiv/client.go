package arxiv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"vera/ingest/internal/pattern"
	"vera/ingest/internal/web"
)

// arXiv's terms allow a request to the API every three seconds. Pages may come faster, in bursts; these do not.
const (
	apiPause  = 3 * time.Second
	pagePause = time.Second
)

// host is the one that arXiv asks crawlers to use.
const host = "https://export.arxiv.org"

// NewService describes arXiv at its usual pace.
func NewService() *web.Service {
	return &web.Service{Name: "arXiv", Domain: "arxiv.org", API: web.NewPace(apiPause), Pages: web.NewPace(pagePause)}
}

// Client asks arXiv through a web.Client that knows its service.
type Client struct{ Web *web.Client }

// Search returns matches from the newest submission on, less the first start. expected says that there are more
// than start, even if a reply says otherwise.
func (c Client) Search(ctx context.Context, q Query, start, size int, expected bool) (Feed, error) {
	params := url.Values{
		"search_query": {q.encode(c.Web.Clock.Now())}, "start": {strconv.Itoa(start)}, "max_results": {strconv.Itoa(size)},
		"sortBy": {"submittedDate"}, "sortOrder": {"descending"},
	}
	return c.feed(ctx, params, func(f Feed) bool { return f.Total > start || f.Total == 0 && expected })
}

// Lookup returns those of the papers that arXiv has, in any order.
func (c Client) Lookup(ctx context.Context, ids []ID) (Feed, error) {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.String()
	}
	params := url.Values{"id_list": {strings.Join(names, ",")}, "start": {"0"}, "max_results": {strconv.Itoa(len(ids))}}
	return c.feed(ctx, params, func(f Feed) bool { return f.Total > 0 })
}

func (c Client) feed(ctx context.Context, params url.Values, early func(Feed) bool) (Feed, error) {
	var feed Feed
	check := func(r web.Reply) (err error) {
		feed, err = ParseFeed(r.Body)
		_, refused := errors.AsType[Refusal](err)
		switch {
		case r.Status != http.StatusOK && r.Status != http.StatusBadRequest && r.Status != http.StatusInternalServerError:
			return nil // the status says more than any body
		case refused && r.Status == http.StatusInternalServerError:
			return web.Again(err)
		case refused:
			return err
		case r.Status != http.StatusOK:
			return nil
		case err != nil:
			return web.Again(err)
		case feed.Total < 0:
			return web.Again(errors.New("the feed does not count its results"))
		case feed.Entries() == 0 && early(feed):
			return web.Again(errors.New("a page is empty before the end of the results"))
		}
		return nil
	}
	_, err := c.Web.Do(ctx, web.Request{URL: host + "/api/query?" + params.Encode(), Accept: "application/atom+xml", Check: check})
	return feed, err
}

// HTML returns the paper's full text as LaTeXML made it. Many papers have none.
func (c Client) HTML(ctx context.Context, id ID) ([]byte, error) {
	reply, err := c.Web.Do(ctx, web.Request{URL: host + "/html/" + id.String(), Accept: "text/html", Check: func(r web.Reply) error {
		switch {
		case r.Status != http.StatusOK:
			return unbuilt(r)
		case !bytes.Contains(r.Body, []byte("ltx_document")):
			return fmt.Errorf("the page is not the paper: %w", web.Status(http.StatusNotFound))
		case !bytes.Contains(r.Body, []byte("</article>")) && !bytes.Contains(r.Body, []byte("</html>")):
			return web.Again(errors.New("the page was cut off"))
		}
		return nil
	}})
	return reply.Body, err
}

// PDF returns the paper's PDF.
func (c Client) PDF(ctx context.Context, id ID) ([]byte, error) {
	reply, err := c.Web.Do(ctx, web.Request{URL: host + "/pdf/" + id.String(), Accept: "application/pdf", Check: func(r web.Reply) error {
		// Any other 403 is taken for a ban.
		if r.Status == http.StatusForbidden && notPublic().Match(r.Body) {
			return errors.New("it is not public")
		}
		return cmp.Or(unbuilt(r), web.CheckPDF(r))
	}})
	return reply.Body, err
}

var notPublic = pattern.Lazy(`(?i)\bnot (?:yet |currently )?public`)

// unbuilt makes a 500 final: it is how arXiv says that one paper's file is unavailable.
func unbuilt(r web.Reply) error {
	if r.Status == http.StatusInternalServerError && r.Header.Get("Retry-After") == "" {
		return web.Status(r.Status)
	}
	return nil
}
