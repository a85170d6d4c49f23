package execute

import "sync"

// thrift holds episodes back as a limit on cost comes near. The purse keeps the limit; this sees to it that the money buys
// finished episodes, and not many halves.
type thrift struct {
	limit *float64
	// reserve is what the purse must be able to set aside for the last request too.
	reserve func() float64

	ended             *sync.Cond
	spent, costliest  float64
	running, finished int
}

func newThrift(limit *float64, spent float64, reserve func() float64) *thrift {
	return &thrift{limit: limit, reserve: reserve, spent: spent, ended: sync.NewCond(&sync.Mutex{})}
}

// admit waits until what is left would pay for this episode and those under way, if each cost twice as much as the
// costliest so far. Until that is known they run one at a time.
func (t *thrift) admit() (end func(cost float64)) {
	if t.limit == nil {
		return func(float64) {}
	}
	t.ended.L.Lock()
	defer t.ended.L.Unlock()
	for t.running > 0 && (t.finished == 0 || t.spent+t.reserve()+2*t.costliest*float64(t.running+1) > *t.limit) {
		t.ended.Wait()
	}
	t.running++
	return func(cost float64) {
		t.ended.L.Lock()
		defer t.ended.L.Unlock()
		t.running, t.finished, t.spent, t.costliest = t.running-1, t.finished+1, t.spent+cost, max(t.costliest, cost)
		t.ended.Broadcast()
	}
}
