package runs

import (
	"errors"
	"fmt"
	"os"
	"time"

	"vera/internal/disk"
	"vera/internal/problem"
)

// The files of one shift: what it played; the lock that its worker holds while alive; and the numbers that its tries have in the run.
const (
	spoolExt = ".jsonl"
	lockExt  = ".lock"
	triesExt = ".tries"
)

// shift is one worker's turn at a batch. The next begins when that worker has left or is thought dead.
type shift struct {
	order         *Order
	batch, number int // the number counts from 1
}

func (s shift) name() string           { return fmt.Sprintf("%d-%d", s.batch, s.number) }
func (s shift) path(ext string) string { return s.order.path(s.name() + ext) }
func (s shift) origin() string         { return s.order.origin(s.name()) }
func (s shift) following() shift       { return shift{s.order, s.batch, s.number + 1} }

func (s shift) exists() bool {
	_, err := os.Stat(s.path(spoolExt))
	return err == nil
}

// shifts lists those that have a spool.
func (o *Order) shifts() (shifts []shift, err error) {
	entries, err := os.ReadDir(o.path(""))
	for _, e := range entries {
		s := shift{order: o}
		if _, err := fmt.Sscanf(e.Name(), "%d-%d", &s.batch, &s.number); err == nil && e.Name() == s.name()+spoolExt {
			shifts = append(shifts, s)
		}
	}
	return shifts, err
}

// lock reports held if another has it.
func (s shift) lock() (unlock func(), held bool, err error) {
	if unlock, err = disk.Lock(s.path(lockExt), "the spool"); err == nil {
		return unlock, false, nil
	}
	if unlock(); errors.As(err, new(*problem.Error)) {
		return nil, true, nil
	}
	return nil, false, err
}

// Vacant waits until nobody is at work on a batch, and reports false if it was to give up first. A worker that has only
// lost touch with whatever hands out the work thus ends its episode, which would otherwise be paid for twice.
func (o *Order) Vacant(batch int, giveUp func() bool) bool {
	last := shift{o, batch, 0}
	for last.following().exists() {
		last = last.following()
	}
	var pulse, changed time.Time // on its clock and on ours, which need not agree
	for ; last.number > 0; time.Sleep(min(o.Timeout/10, 500*time.Millisecond)) {
		unlock, held, _ := last.lock() // Begin meets any error again
		if unlock != nil {
			unlock()
		}
		if now := last.pulse(); changed.IsZero() || !now.Equal(pulse) {
			pulse, changed = now, time.Now()
		}
		if !held || time.Since(changed) > o.Timeout/2 {
			break
		} else if giveUp() {
			return false
		}
	}
	return true
}

// pulse opens the file, so that a shared disk does not answer from its cache.
func (s shift) pulse() (last time.Time) {
	f, err := os.Open(s.path(spoolExt))
	if err != nil {
		return last
	}
	defer func() { _ = f.Close() }() // it was only read
	if info, err := f.Stat(); err == nil {
		last = info.ModTime()
	}
	return last
}
