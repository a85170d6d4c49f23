package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/evidence"
	"vera/internal/problem"
)

// spooled is one line of a spool: an episode or, last of all, the end.
type spooled struct {
	record
	End *ending `json:"end,omitempty"`
}

type ending struct {
	// Done says that every episode of the batch has a result, from this shift or an earlier one.
	Done bool `json:"done"`
	// Halt is the fault for which the worker stopped the order.
	Halt *problem.Told `json:"halt,omitempty"`
}

// Spool is the file to which a worker appends the episodes of its shift. Nobody else writes to it.
type Spool struct {
	// Due is what earlier shifts left of the batch.
	Due []Key

	shift
	unlock func()
	pulsed time.Time

	mu    sync.Mutex
	file  *os.File
	chain chain
	err   error
}

// Pulse shows that the shift's worker is alive. Call it often, from one goroutine.
func (s *Spool) Pulse() {
	if now := time.Now(); now.Sub(s.pulsed) >= s.order.Timeout/10 {
		s.pulsed = now
		_ = os.Chtimes(s.path(spoolExt), now, now) // without it the batch can only be taken sooner
	}
}

// Begin starts a shift at a batch, which takes it from any earlier one. It fails with ErrStopped if the order no longer stands.
//
// Each side writes before it looks: so an earlier shift either sees this one, or has its finished episodes seen here.
func (o *Order) Begin(batch int) (*Spool, error) {
	if batch < 0 || batch >= o.Batches() {
		return nil, fmt.Errorf("the order %s has no batch %d", o.ID, batch)
	}
	s := &Spool{shift: shift{order: o, batch: batch}, pulsed: time.Now()}
	err := s.create()
	if !o.Stands() {
		err = ErrStopped
	}
	if err == nil {
		s.Due, err = s.left()
	}
	if err != nil && s.file != nil {
		_ = s.Close(false, nil) // it is empty
	}
	return s, err
}

func (s *Spool) create() (err error) {
	for s.number = 1; ; s.number++ {
		if s.exists() {
			continue
		}
		unlock, held, err := s.lock()
		if err != nil {
			return err
		} else if held {
			continue
		}
		if s.file, err = os.OpenFile(s.path(spoolExt), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
			s.unlock, s.chain.Sum = unlock, s.origin()
			return nil
		}
		if unlock(); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}

func (s *Spool) left() ([]Key, error) {
	finished := map[Key]bool{}
	for earlier := (shift{s.order, s.batch, 1}); earlier.number < s.number; earlier.number++ {
		t := tail{shift: earlier}
		lines, err := t.next()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, l := range lines {
			finished[l.Episode.Key] = finished[l.Episode.Key] || !l.Episode.Unfinished
		}
	}
	if s.order.done(s.batch) { // looked at last, since spools go only after it is made
		return nil, nil
	}
	return slices.DeleteFunc(s.order.keys(s.batch), func(k Key) bool { return finished[k] }), nil
}

// Relieved reports whether the batch has passed to a later shift, or is done.
func (s *Spool) Relieved() bool {
	return s.following().exists() || s.order.done(s.batch)
}

// AppendTry stores an episode, whose try gets its number when the run takes it in. A second record of an episode replaces
// the first. It is safe for concurrent use.
func (s *Spool) AppendTry(e Episode, log evidence.Log) (Episode, error) {
	e.ID = e.Key.ID()
	// On a shared disk, what is not synced is lost with the worker's machine. That must not be a cost, or a harm that is stored early.
	return e, s.append(&record{e, log}, log.Usage() != nil || e.Fault != "")
}

func (s *Spool) append(line any, sync bool) error {
	data, err := fastjson.Append(nil, line, fastjson.SortMapKeys)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil { // a later line would lie beyond a torn one
		return s.err
	}
	if _, s.err = s.file.Write(s.chain.frame(data)); s.err == nil && sync {
		s.err = s.file.Sync()
	}
	return s.err
}

// Close ends the shift. done says that nothing is left of the batch, and halt, if set, is the fault that stopped the order.
func (s *Spool) Close(done bool, halt error) error {
	defer s.unlock()
	return errors.Join(s.append(struct {
		End ending `json:"end"`
	}{ending{done, problem.Tell(halt)}}, true), s.file.Close())
}
