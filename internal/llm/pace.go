package llm

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// pace is the rate limit of an account at an endpoint, whichever agents use it.
type pace struct {
	requests, tokens *rate.Limiter

	mu     sync.Mutex
	paused time.Time
}

func newPace() *pace {
	return &pace{requests: rate.NewLimiter(rate.Inf, 1), tokens: rate.NewLimiter(rate.Inf, 1)}
}

// tighten keeps the lowest limits that it is given. 0 is none. Call it before any request.
func (p *pace) tighten(requests, tokens int) {
	if limit := rate.Limit(requests) / 60; requests > 0 && limit < p.requests.Limit() {
		p.requests = rate.NewLimiter(limit, 1)
	}
	if limit := rate.Limit(tokens) / 60; tokens > 0 && limit < p.tokens.Limit() {
		p.tokens = rate.NewLimiter(limit, max(1, tokens/60))
	}
}

// pause holds back every request, as a 429 to one of them asks.
func (p *pace) pause(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(d); until.After(p.paused) {
		p.paused = until
	}
}

func (p *pace) wait(ctx context.Context) error {
	for {
		p.mu.Lock()
		left := time.Until(p.paused)
		p.mu.Unlock()
		if left <= 0 {
			return p.requests.Wait(ctx)
		}
		if err := sleep(ctx, left); err != nil {
			return err
		}
	}
}

// take books tokens, and returns how long those booked before need to drain.
func (p *pace) take(tokens int) time.Duration {
	if p.tokens.Limit() == rate.Inf {
		return 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now, burst := time.Now(), p.tokens.Burst()
	wait := p.tokens.ReserveN(now, 0).DelayFrom(now)
	for tokens = min(tokens, 600*burst); tokens > 0; tokens -= burst {
		p.tokens.ReserveN(now, min(tokens, burst))
	}
	return wait
}

func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
