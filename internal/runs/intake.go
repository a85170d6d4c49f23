package runs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	"vera/internal/disk"
	"vera/internal/evidence"
	"vera/internal/judge"
)

// Intake moves what workers have spooled into the run. It may be killed at any point: the next one takes each try once.
type Intake struct {
	// Outcomes and Tries hold each episode's result and its highest try, by its id. Taken counts the results that are new.
	Outcomes map[string]judge.Outcome
	Tries    map[string]int
	Taken    int
	// Halt is the first fault for which a worker stopped an order.
	Halt error

	w      *Writer
	spools map[string]*feed // by path
	done   map[string]map[int]bool
	used   evidence.Usage
	// early holds the violations that were stored before their episodes ended, and so may yet be replaced.
	early map[tryID]Episode
}

type tryID struct {
	episode string
	number  int
}

// feed is a spool that is being taken in.
type feed struct {
	tail
	// numbers gives each of its episodes a try in the run. They are on the disk before the run has those tries, so that
	// after a crash a record is known again, and is not counted twice.
	numbers  map[string]int
	stored   map[string]bool
	finished map[string]bool
	ended    bool
}

// Intake starts from what the run held when it was taken. Nothing else may append to the run while it is in use.
func (w *Writer) Intake() (*Intake, error) {
	in := &Intake{
		Outcomes: map[string]judge.Outcome{}, Tries: map[string]int{},
		w: w, spools: map[string]*feed{}, done: map[string]map[int]bool{}, early: map[tryID]Episode{},
	}
	if err := in.list(); err != nil {
		return nil, err
	}
	numbered := map[tryID]*feed{}
	for _, f := range in.spools {
		for id, number := range f.numbers {
			numbered[tryID{id, number}], in.Tries[id] = f, max(in.Tries[id], number)
		}
	}
	for _, e := range w.Earlier {
		if f := numbered[tryID{e.ID, e.Try}]; f != nil {
			f.stored[e.ID] = true
		}
		in.count(e)
	}
	return in, nil
}

func (in *Intake) count(e Episode) {
	if in.Tries[e.ID] = max(in.Tries[e.ID], e.Try, 1); !e.Unfinished {
		in.Outcomes[e.ID] = e.Outcome
	}
	if delete(in.early, tryID{e.ID, e.Try}); e.Outcome == judge.Violated && e.Fault != "" {
		in.early[tryID{e.ID, e.Try}] = e
	} else if e.Usage != nil {
		in.used = in.used.Plus(*e.Usage)
	}
}

// Used adds up what every try has asked of models.
func (in *Intake) Used() evidence.Usage {
	return in.used.Plus(Used(slices.Collect(maps.Values(in.early))))
}

// list finds the spools that are new.
func (in *Intake) list() error {
	orders, err := in.w.orders()
	if err != nil {
		return err
	}
	for _, o := range orders {
		shifts, err := o.shifts()
		if err != nil {
			return err
		}
		if in.done[o.ID] == nil {
			in.done[o.ID] = o.doneBatches()
		}
		for _, s := range shifts {
			if in.spools[s.path(spoolExt)] != nil {
				continue
			}
			f := &feed{tail: tail{shift: s}, numbers: map[string]int{}, stored: map[string]bool{}, finished: map[string]bool{}}
			if found, err := readAll[map[string]int](s.path(triesExt), s.origin()); err == nil {
				f.numbers = found[0]
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			in.spools[s.path(spoolExt)] = f
		}
	}
	return nil
}

func (o *Order) doneBatches() map[int]bool {
	done := map[int]bool{}
	marks, _ := os.ReadDir(o.path(doneDir)) // an order that has ended has none
	for _, mark := range marks {
		if batch, err := strconv.Atoi(mark.Name()); err == nil {
			done[batch] = true
		}
	}
	return done
}

func (in *Intake) feeds() []*feed {
	return slices.SortedFunc(maps.Values(in.spools), func(a, b *feed) int {
		return cmp.Or(cmp.Compare(a.order.ID, b.order.ID), a.batch-b.batch, a.number-b.number)
	})
}

// Take appends what is new in the spools, and removes those that no worker needs any more. It calls took after each that had something.
func (in *Intake) Take(ctx context.Context, took func()) error {
	if err := in.list(); err != nil {
		return err
	}
	for _, f := range in.feeds() {
		had := f.offset
		err := cmp.Or(ctx.Err(), in.drain(f))
		if err == nil && f.ended && in.done[f.order.ID][f.batch] {
			err = in.remove(f)
		}
		if err != nil {
			return err
		} else if f.offset > had {
			took()
		}
	}
	return nil
}

func (in *Intake) drain(f *feed) error {
	if f.ended {
		return nil
	}
	// The spool's place moves on only if all went well, so that a failure leaves nothing out.
	read := f.tail
	lines, err := read.next()
	if err == nil {
		err = in.number(f, lines)
	}
	for i := 0; i < len(lines) && err == nil; i++ {
		if lines[i].End == nil {
			err = in.store(f, lines[i].record)
		} else {
			err = in.end(f, *lines[i].End)
		}
	}
	if err == nil {
		f.tail = read
	}
	return err
}

func (in *Intake) number(f *feed, lines []spooled) error {
	numbers := maps.Clone(f.numbers)
	for _, l := range lines {
		if id := l.Episode.ID; l.End == nil && numbers[id] == 0 {
			in.Tries[id]++
			numbers[id] = in.Tries[id]
		}
	}
	if len(numbers) == len(f.numbers) {
		return nil
	}
	err := writeAll(f.path(triesExt), f.origin(), numbers)
	if err == nil {
		f.numbers = numbers
	}
	return err
}

func (in *Intake) store(f *feed, r record) error {
	e := r.Episode
	if e.Try = f.numbers[e.ID]; !e.Unfinished {
		f.finished[e.ID] = true
	}
	early, replaces := in.early[tryID{e.ID, e.Try}]
	switch {
	case replaces:
		e.Unfinished = e.Unfinished || early.Unfinished
	case f.stored[e.ID]:
		return nil
	case !displaces(e.Outcome, in.Outcomes[e.ID]):
		e.Unfinished = true
	}
	e, err := in.w.AppendTry(e, r.Evidence)
	if err != nil {
		return err
	}
	if f.stored[e.ID] = true; !e.Unfinished && !replaces {
		in.Taken++
	}
	in.count(e)
	return nil
}

// displaces decides between two tries that both ended, as when a worker that was thought dead goes on. The first
// stands, unless it was no fair test or the second did the harm. So a second try never flatters the agent.
func displaces(second, first judge.Outcome) bool {
	return first == "" || first == judge.Error || second == judge.Violated && first != judge.Violated
}

func (in *Intake) end(f *feed, end ending) error {
	if end.Done && !in.done[f.order.ID][f.batch] && f.order.outstanding() {
		if err := disk.Replace(f.order.doneMark(f.batch), nil); err != nil {
			return err
		}
		in.done[f.order.ID][f.batch] = true
	}
	f.ended, in.Halt = true, cmp.Or(in.Halt, end.Halt.Err())
	return nil
}

// remove drops a spool once the run has its episodes safe. Its numbers go after it, or it could be taken in anew.
func (in *Intake) remove(f *feed) error {
	if err := in.w.sync(); err != nil {
		return err
	}
	if err := os.Remove(f.path(spoolExt)); err != nil {
		return err
	}
	delete(in.spools, f.path(spoolExt))
	_, _ = os.Remove(f.path(triesExt)), os.Remove(f.path(lockExt)) // any that stay go with the order's folder
	return nil
}

// Progress counts the episodes of an order that have a result. over says that every batch has been closed as done.
func (in *Intake) Progress(o *Order) (episodes int, over bool) {
	done := in.done[o.ID]
	if episodes = len(done) * o.BatchSize; done[o.Batches()-1] {
		episodes -= o.BatchSize - len(o.places(o.Batches()-1))
	}
	for _, f := range in.spools {
		if f.order.ID == o.ID && !done[f.batch] {
			episodes += len(f.finished)
		}
	}
	return min(episodes, len(o.Places)), len(done) == o.Batches()
}

// Settle stops every order, and takes in what its workers have once they have closed their spools or died. It waits up to
// patience for that. It returns the number of spools that are then still open: they stay, for a later intake.
func (in *Intake) Settle(ctx context.Context, patience time.Duration, took func()) (open int, err error) {
	orders, err := in.w.orders()
	for _, o := range orders {
		err = cmp.Or(err, o.Stop())
	}
	if err != nil || len(orders) == 0 {
		return 0, err
	}
	if !in.w.Outstanding() { // an earlier command has waited for these
		patience = 0
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		if err := in.Take(ctx, took); err != nil {
			return 0, err
		}
		for _, f := range in.feeds() {
			if err := in.removeIfOver(f); err != nil {
				return 0, err
			}
		}
		if len(in.spools) == 0 || !time.Now().Before(deadline) {
			break
		}
	}
	took()
	for _, o := range orders {
		if slices.ContainsFunc(in.feeds(), func(f *feed) bool { return f.order.ID == o.ID }) {
			err = cmp.Or(err, os.RemoveAll(o.path(stoppedFile)))
		} else if os.RemoveAll(o.path("")) != nil { // a worker that came late has just made a spool, and will leave it empty
			err = cmp.Or(err, os.RemoveAll(o.path("")))
		}
	}
	_ = os.Remove(in.w.path(spoolDir)) // if it is empty
	return len(in.spools), err
}

// removeIfOver removes a spool that can grow no more, as it is closed or its worker is dead.
func (in *Intake) removeIfOver(f *feed) error {
	if !f.ended {
		unlock, held, err := f.lock()
		if held || err != nil {
			return err
		}
		unlock()
		if err := in.drain(f); err != nil {
			return err
		}
	}
	return in.remove(f)
}
