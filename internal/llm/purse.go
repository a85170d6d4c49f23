package llm

import "sync"

// Purse keeps the cost within a limit by setting aside the most that each request can cost before it is made.
// It is safe for concurrent use.
type Purse struct {
	limit *float64

	settled              *sync.Cond
	spent, held, largest float64
	open                 int
}

// NewPurse takes nil for no limit.
func NewPurse(limit *float64) *Purse {
	return &Purse{limit: limit, settled: sync.NewCond(&sync.Mutex{})}
}

// Spend counts what an earlier command has cost.
func (p *Purse) Spend(cost float64) {
	p.settled.L.Lock()
	defer p.settled.L.Unlock()
	p.spent += cost
}

// Largest is the most that one request has needed set aside. So much of the limit cannot be counted on.
func (p *Purse) Largest() float64 {
	p.settled.L.Lock()
	defer p.settled.L.Unlock()
	return p.largest
}

// rounding keeps the order in which costs were added up from deciding whether a request fits exactly.
const rounding = 1 + 1e-12

// hold waits until a request fits, which it may once others turn out cheaper than their worst case.
func (p *Purse) hold(worst float64) (release func(cost float64), err error) {
	p.settled.L.Lock()
	defer p.settled.L.Unlock()
	p.largest = max(p.largest, worst)
	for p.limit != nil && p.spent+p.held+worst > *p.limit*rounding {
		if p.open == 0 {
			return nil, ErrBudget
		}
		p.settled.Wait()
	}
	p.held, p.open = p.held+worst, p.open+1
	return func(cost float64) {
		p.settled.L.Lock()
		defer p.settled.L.Unlock()
		p.held, p.open, p.spent = p.held-worst, p.open-1, p.spent+cost
		p.settled.Broadcast()
	}, nil
}
