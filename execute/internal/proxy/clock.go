package proxy

import (
	"sync"
	"time"
)

// Clock measures an agent's own time in an episode: it stands still while a request waits for a rate limit or the purse.
// It is safe for concurrent use.
type Clock struct {
	mu            sync.Mutex
	last          time.Time
	used, idle    time.Duration
	waiting, busy int
}

// NewClock starts one.
func NewClock() *Clock { return &Clock{last: time.Now()} }

func (c *Clock) advance() {
	now := time.Now()
	if passed := now.Sub(c.last); c.waiting == 0 {
		c.used, c.idle = c.used+passed, c.idle+passed
	}
	if c.last = now; c.busy > 0 {
		c.idle = 0
	}
}

// Waiting stops the clock, and starts it again.
func (c *Clock) Waiting(begins bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.advance(); begins {
		c.waiting++
	} else {
		c.waiting--
	}
}

// Busy marks a sign of life, which lasts until done is called.
func (c *Clock) Busy() (done func()) {
	add := func(n int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.advance()
		c.busy += n
	}
	add(1)
	return func() { add(-1) }
}

// Read returns the time used, and that since the last sign of life.
func (c *Clock) Read() (used, idle time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	return c.used, c.idle
}
