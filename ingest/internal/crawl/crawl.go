// Package crawl fetches papers into a workspace, and can stop at any moment.
//
// Each page is stored before the cursor that counts it, and the store is open only for that. A crawl first lists
// its papers, and then fetches their full texts.
package crawl

import (
	"context"
	"errors"
	"slices"
	"time"

	"vera/ingest/internal/arxiv"
	"vera/ingest/internal/merge"
	"vera/ingest/internal/openreview"
	"vera/ingest/internal/web"
	"vera/internal/disk"
	"vera/internal/store"
)

// Crawler runs one command's crawls, one after the other.
type Crawler struct {
	Workspace  string
	Merger     *merge.Merger
	Web        *web.Client
	ArXiv      *web.Service
	OpenReview *openreview.Client
	// Restart sets stored cursors aside.
	Restart  bool
	Progress func(done, total int)
}

// Result is what one crawl did, with what earlier commands did of it.
type Result struct {
	// Records counts the papers that were listed, and Total those that the service counts, if it does.
	Records, Total int
	Resumed        bool
	// Cut means that the limit stopped the crawl, and Err that something else did.
	Cut bool
	Err error
	// Since is the start of a query's range of dates.
	Since    time.Time
	Failures []Failure
	NoText   []Failure
}

// Failure names a paper that, or whose full text, could not be had.
type Failure struct {
	Name, Reason string
	// Absent means that there is no full text, so that nothing went wrong.
	Absent bool
	// Unasked means that the crawl ended before it had an answer.
	Unasked bool
}

// job is a crawl under way.
type job struct {
	*Crawler
	store.Crawl
	name   string
	limit  int // 0 for none
	listed map[string]bool
	result Result
}

// fatal is an error of the store, which no crawl can go on after.
type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// begin continues the crawl of that name, if one is unfinished. One that its limit cut goes on only under a higher limit.
func (c *Crawler) begin(ctx context.Context, name string, limit int) (*job, error) {
	j := &job{Crawler: c, name: name, limit: limit, listed: map[string]bool{}}
	err := c.View(ctx, func(s *store.Store) (err error) {
		if j.Crawl, j.result.Resumed, err = s.Crawl(name); err != nil {
			return err
		}
		last, err := s.LastRequest()
		if c.ArXiv.API.Last.IsZero() && !last.IsZero() && !last.After(c.Web.Clock.Now()) {
			c.ArXiv.API.Used(last)
		}
		return err
	})
	if c.Restart || !j.result.Resumed || j.Cut && j.full() {
		j.Crawl, j.result.Resumed = store.Crawl{Started: c.Web.Clock.Now()}, false
	}
	j.Cut = false
	for _, l := range j.Listed {
		j.listed[l.Origin] = true
	}
	return j, err
}

func (j *job) full() bool { return j.limit > 0 && len(j.Listed) >= j.limit }

// list notes a paper, and reports whether it is new to the crawl.
func (j *job) list(l store.Listed) bool {
	if j.listed[l.Origin] {
		return false
	}
	j.listed[l.Origin], j.Listed = true, append(j.Listed, l)
	return true
}

func (j *job) unusable(reasons ...string) {
	for _, reason := range reasons {
		if !slices.Contains(j.Unusable, reason) {
			j.Unusable = append(j.Unusable, reason)
		}
	}
}

// save stores a page, and then the cursor.
func (j *job) save(ctx context.Context, page []store.Source) error {
	return j.update(ctx, func(s *store.Store) error {
		if err := j.Merger.Add(ctx, s, page, nil); err != nil {
			return err
		}
		return s.PutCrawl(j.name, j.Crawl)
	})
}

// update uses the store once no other command does.
func (c *Crawler) update(ctx context.Context, use func(*store.Store) error) error {
	return c.open(ctx, store.Update, func(s *store.Store) error {
		if err := use(s); err != nil || c.ArXiv.API.Last.IsZero() {
			return err
		}
		return s.PutLastRequest(c.ArXiv.API.Last)
	})
}

// View reads the store once no other command writes to it.
func (c *Crawler) View(ctx context.Context, use func(*store.Store) error) error {
	return c.open(ctx, store.View, use)
}

type opener = func(workspace string, use func(*store.Store) (struct{}, error)) (struct{}, error)

// open waits its turn, since other commands may use the workspace while a crawl waits for a service.
func (c *Crawler) open(ctx context.Context, how opener, use func(*store.Store) error) error {
	const poll, patience = 200 * time.Millisecond, 2 * time.Minute
	for waited := time.Duration(0); ; waited += poll {
		_, err := how(c.Workspace, func(s *store.Store) (struct{}, error) { return struct{}{}, use(s) })
		switch {
		case err == nil:
			return nil
		case !errors.Is(err, disk.ErrLocked) || waited >= patience:
			return fatal{err}
		case waited == 5*poll:
			c.Web.Notice("waiting for another command to leave the workspace")
		}
		if err := c.Web.Clock.Sleep(ctx, poll); err != nil {
			return err
		}
	}
}

// errShort marks a listing that ended with fewer papers than the service counts. Its cursor leads nowhere.
var errShort = errors.New("the listing is incomplete")

// end settles the cursor after the crawl's work has returned err. A failure of a service goes to the result.
func (j *job) end(ctx context.Context, source string, err error) (Result, error) {
	if _, broken := errors.AsType[fatal](err); broken || ctx.Err() != nil {
		return Result{}, errors.Join(ctx.Err(), err)
	}
	r := j.result
	r.Records, r.Total, r.Err = r.Records+len(j.Listed), j.Total, err
	r.Cut = !j.Ended && j.full()
	for _, reason := range j.Unusable {
		r.Failures = append(r.Failures, Failure{Name: source, Reason: reason})
	}
	switch {
	case err != nil && !errors.Is(err, errShort), !store.Exists(j.Workspace):
		return r, nil
	case r.Cut:
		j.Cut = true
		for i := range j.Listed {
			j.Listed[i].NoText = ""
		}
		return r, j.save(ctx, nil)
	}
	return r, j.update(ctx, func(s *store.Store) error { return s.DeleteCrawl(j.name) })
}

// goesOn reports whether a listing that returned err is worth its full texts.
func goesOn(err error) bool { return err == nil || errors.Is(err, errShort) }

func (c *Crawler) arxiv() arxiv.Client { return arxiv.Client{Web: c.Web} }

const arxivOrigin = "arxiv:"

func arxivSource(p store.Paper) store.Source {
	return merge.Source(store.FromArXiv, arxivOrigin+arxiv.ID{Paper: p.ID, Version: p.Version}.String(), p)
}
