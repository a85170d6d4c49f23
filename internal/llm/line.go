package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/tidwall/gjson"

	"vera/internal/llm/wire"
	"vera/internal/problem"
)

// Service is an endpoint as a run uses it.
type Service struct {
	Endpoint
	// KeyEnv is the variable that Key came from.
	KeyEnv string
	// Retries is how often a request is made again after a passing fault. nil means four times.
	Retries *int
	// The limits are shared with every other service of the same address and key. 0 is none.
	RequestsPerMinute, TokensPerMinute int
}

// Lines are the connections of one run, which share a purse and the endpoints' rate limits.
type Lines struct {
	purse  *Purse
	client *http.Client
	paces  map[[2]string]*pace
}

// NewLines makes no request. Close it when done.
func NewLines(purse *Purse) *Lines {
	return &Lines{purse: purse, paces: map[[2]string]*pace{}, client: &http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 1024, IdleConnTimeout: time.Minute},
		// A redirect would take the key elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close drops the idle connections.
func (ls *Lines) Close() { ls.client.CloseIdleConnections() }

// Open adds a line. Open them all before the first request.
func (ls *Lines) Open(s Service) (*Line, error) {
	base, err := s.base()
	if err != nil {
		return nil, err
	}
	account := [2]string{base.String(), s.Key}
	if ls.paces[account] == nil {
		ls.paces[account] = newPace()
	}
	ls.paces[account].tighten(s.RequestsPerMinute, s.TokensPerMinute)
	l := &Line{service: s, base: base, purse: ls.purse, client: ls.client, pace: ls.paces[account]}
	l.completionTokens.Store(base.String() == openAI)
	return l, nil
}

// Line carries requests to one endpoint, and holds its key: nothing that it returns has the key in it. It is safe for concurrent use.
type Line struct {
	service Service
	base    *url.URL
	purse   *Purse
	client  *http.Client
	pace    *pace

	completionTokens atomic.Bool  // the endpoint wants max_completion_tokens
	failures         atomic.Int64 // requests in a row that got no answer
}

// Host is the endpoint's name, without its port.
func (l *Line) Host() string { return l.base.Hostname() }

// Path is the rest of the base URL, without its query. It tells apart the deployments on one host.
func (l *Line) Path() string { return l.base.Path }

// Price returns what a model costs here, if that is known.
func (l *Line) Price(model string) (Price, bool) {
	price, priced := l.service.Prices[model]
	return price, priced
}

// Ready fails if a request would go to a provider's own endpoint with no key.
func (l *Line) Ready() error {
	if address := l.base.String(); l.service.Key == "" && (address == openAI || address == Anthropic) {
		return problem.Failed("the model needs an endpoint or a key").
			Cure("set %s, or name another server with --base-url or in vera.yaml", l.service.KeyEnv)
	}
	return nil
}

// NeedPrice is the error for a limit on the cost of a model that has no price.
func NeedPrice(role, model string) error {
	return problem.Usage("a limit on cost needs the price of %s", model).
		Cure("give the cost of a million tokens in vera.yaml, as in: %s: {prices: {%q: {input: 0.4, output: 1.6}}}", role, model)
}

// Post is a request.
type Post struct {
	API    wire.API
	Body   []byte
	Header http.Header
	// Tried, if set, hears of each try as it ends. Waiting hears when a wait for the rate limit or the purse begins and ends.
	Tried   func(Try)
	Waiting func(begins bool)
}

// Try is one exchange with the endpoint.
type Try struct {
	Number int // from 1
	Model  string
	Sent   []byte
	Status int // 0 if there was no reply
	Body   []byte
	wire.Answer
	// Failure says why there is no answer.
	Failure string
	Took    time.Duration
	// Cost is nil if the model has no price. Estimated says that Tokens were guessed from the length of the text.
	Cost      *float64
	Estimated bool
	// Lost is set if the reply broke off, so that the request may have been billed. Cost is then the most that it can be.
	Lost bool
}

// Rejected is the failure of a request that the endpoint might take in another form.
type Rejected struct{ Reason string }

func (r *Rejected) Error() string { return r.Reason }

// Send returns the last try, and nil if it was answered. Besides ctx's error it fails with ErrBudget, with a *Skipped or
// *Rejected for this request alone, or with a problem that would make every other request fail too.
func (l *Line) Send(ctx context.Context, p Post) (try Try, err error) {
	if err := l.Ready(); err != nil {
		return try, err
	}
	pauses := backoff.NewExponentialBackOff()
	pauses.Multiplier = 2
	retries := *cmp.Or(l.service.Retries, new(maxTries-1))
	for number := 1; ; number++ {
		var m *miss
		if try, m, err = l.try(ctx, p, number); err != nil {
			return try, err
		} else if m == nil {
			l.failures.Store(0)
			return try, nil
		}
		if gjson.GetBytes(try.Sent, "max_tokens").Exists() && p.API == wire.Chat && m.wantsCompletionTokens() && l.tokenLimit(p, try.Model) > 0 {
			l.completionTokens.Store(true)
			continue
		}
		wait, passing := max(m.wait, pauses.NextBackOff()), m.passing() && m.wait <= longestWait
		if passing && m.status == http.StatusTooManyRequests {
			l.pace.pause(wait) // after the last try too, for the other jobs
			wait = 0
		}
		if retries--; retries < 0 || !passing {
			return try, l.giveUp(try, m)
		}
		if err := sleep(ctx, wait); err != nil {
			return try, err
		}
	}
}

func (l *Line) try(ctx context.Context, p Post, number int) (t Try, m *miss, err error) {
	t = Try{Number: number, Model: gjson.GetBytes(p.Body, "model").Str}
	price, priced := l.Price(t.Model)
	if l.purse.limit != nil && !priced {
		return t, nil, NeedPrice("agent", t.Model)
	}
	t.Sent = l.bounded(p, t.Model)
	worst := price.worst(len(t.Sent), wire.TokenLimit(gjson.ParseBytes(t.Sent)))
	release, err := l.admit(ctx, p, worst, guess(len(t.Sent)))
	if err != nil {
		return t, nil, err
	}
	began := time.Now()
	m = l.exchange(ctx, p, &t)
	t.Took = time.Since(began)
	if m == nil && t.Tokens.Input == 0 {
		t.Estimated, t.Tokens = true, wire.Tokens{Input: guess(len(t.Sent)), Output: guess(len(t.Text) + len(t.Reasoning) + len(fmt.Sprint(t.Calls)))}
	}
	cost := price.Of(t.Tokens)
	if m != nil {
		if t.Failure, t.Lost = m.String(), m.mayBeBilled(); t.Lost {
			cost, t.Tokens = worst, wire.Tokens{}
		}
	}
	release(cost)
	if l.pace.take(t.Tokens.Output); priced {
		t.Cost = &cost
	}
	if p.Tried != nil {
		p.Tried(t)
	}
	if m != nil && ctx.Err() != nil {
		return t, m, ctx.Err()
	}
	return t, m, nil
}

// admit waits for the rate limits and the purse.
func (l *Line) admit(ctx context.Context, p Post, worst float64, tokens int) (release func(float64), err error) {
	if p.Waiting != nil {
		p.Waiting(true)
		defer p.Waiting(false)
	}
	if err := cmp.Or(sleep(ctx, l.pace.take(tokens)), l.pace.wait(ctx)); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	release, err = l.purse.hold(worst)
	switch {
	case errors.Is(err, ErrBudget):
		return nil, fmt.Errorf("%w (up to %.4g)", err, worst)
	case ctx.Err() != nil:
		release(0)
		return nil, ctx.Err()
	}
	return release, nil
}

// Of is the cost of some tokens.
func (p Price) Of(t wire.Tokens) float64 {
	cached := *cmp.Or(p.CachedInput, &p.Input)*float64(t.Cached) + *cmp.Or(p.CacheWrite, &p.Input)*float64(t.CacheWritten)
	return p.of(tokens{t.Input - t.Cached - t.CacheWritten, t.Output}) + cached/1e6
}

// worst counts a token for each byte, which no tokeniser exceeds.
func (p Price) worst(bytes, limit int) float64 {
	return max(p.Of(wire.Tokens{Input: bytes, Output: limit}), p.Of(wire.Tokens{Input: bytes, CacheWritten: bytes, Output: limit}))
}
