package llm

import "sync"

// Purse keeps the cost within a limit by setting aside the most that each request can cost before it is made.
// It is safe for concurrent use.
type Purse struct {
	limit *float64

	settled     *sync.Cond
	spent, held float64
	open        int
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

// hold waits until a request fits, which it may once others turn out cheaper than their worst case.
func (p *Purse) hold(worst float64) (release func(cost float64), err error) {
	p.settled.L.Lock()
	defer p.settled.L.Unlock()
	for p.limit != nil && p.spent+p.held+worst > *p.limit {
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
