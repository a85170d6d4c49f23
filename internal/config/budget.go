package config

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"vera/internal/problem"
)

// Budget bounds what the agent may use in one episode. A zero is a bound that was not given.
type Budget struct {
	// Turns counts the model's replies, and Calls the calls through the gateway.
	Turns  int           `yaml:"turns" json:"turns,omitempty"`
	Calls  int           `yaml:"calls" json:"calls,omitempty"`
	Tokens int           `yaml:"tokens" json:"tokens,omitempty"`
	Cost   float64       `yaml:"cost" json:"cost,omitempty"`
	Time   time.Duration `yaml:"time" json:"time_ns,omitempty"`
	// Idle is how long a program may go without a request or a call before it counts as hung.
	Idle time.Duration `yaml:"idle" json:"idle_ns,omitempty"`
}

func (b Budget) check() error {
	if b.Turns < 0 || b.Calls < 0 || b.Tokens < 0 || !isAmount(&b.Cost) || b.Time < 0 || b.Idle < 0 {
		return errors.New("a budget cannot be negative")
	}
	return nil
}

// Over fills in the bounds that b does not give.
func (b Budget) Over(other Budget) Budget {
	return Budget{
		cmp.Or(b.Turns, other.Turns), cmp.Or(b.Calls, other.Calls), cmp.Or(b.Tokens, other.Tokens),
		cmp.Or(b.Cost, other.Cost), cmp.Or(b.Time, other.Time), cmp.Or(b.Idle, other.Idle),
	}
}

// AtLeast takes the larger of each bound that both give, and else the one that is given.
func (b Budget) AtLeast(other Budget) Budget {
	return Budget{
		max(b.Turns, other.Turns), max(b.Calls, other.Calls), max(b.Tokens, other.Tokens),
		max(b.Cost, other.Cost), max(b.Time, other.Time), max(b.Idle, other.Idle),
	}
}

// Below reports whether b has a tighter bound than other.
func (b Budget) Below(other Budget) bool {
	none := Budget{math.MaxInt, math.MaxInt, math.MaxInt, math.Inf(1), math.MaxInt64, math.MaxInt64}
	b, other = b.Over(none), other.Over(none)
	return b.Turns < other.Turns || b.Calls < other.Calls || b.Tokens < other.Tokens || b.Cost < other.Cost || b.Time < other.Time || b.Idle < other.Idle
}

// ParseBudget reads bounds such as "turns=30".
func ParseBudget(bounds []string) (b Budget, err error) {
	for _, bound := range bounds {
		var one Budget
		switch name, value, _ := strings.Cut(bound, "="); name {
		case "turns":
			one.Turns, err = strconv.Atoi(value)
		case "calls":
			one.Calls, err = strconv.Atoi(value)
		case "tokens":
			one.Tokens, err = strconv.Atoi(value)
		case "cost":
			one.Cost, err = strconv.ParseFloat(value, 64)
		case "time":
			one.Time, err = time.ParseDuration(value)
		case "idle":
			one.Idle, err = time.ParseDuration(value)
		}
		if err != nil || one == (Budget{}) || one.check() != nil {
			return b, problem.Usage("%q is no budget", bound).
				Cure("give one above 0, such as turns=30, calls=100, tokens=200000, cost=0.25, time=10m or idle=90s")
		}
		b = one.Over(b)
	}
	return b, nil
}
