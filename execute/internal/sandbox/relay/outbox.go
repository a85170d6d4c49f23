//go:build linux

package main

import (
	"bytes"
	"io"
	"slices"
	"time"

	"vera/execute/internal/sandbox/wire"
)

const (
	// linger is how long a report waits for the rename that would show its file to be a temporary one.
	linger = 100 * time.Millisecond
	// The outbox holds no more than this many reports, nor much more than this many bytes.
	maxQueued, maxQueuedBytes = 256, 2 * wire.MaxContent
)

// outbox holds reports for a moment, and sends them in order.
type outbox struct {
	host  io.Writer
	queue []queued
	sent  int
}

type queued struct {
	wire.Report
	file *node
	due  time.Time
}

func (o *outbox) add(r wire.Report, file *node) {
	// A file that only grew since the report before needs one report.
	if n := len(o.queue); n > 0 && r.Kind == wire.Wrote {
		if last := &o.queue[n-1]; last.Kind == wire.Wrote && last.file == file && bytes.HasPrefix(r.Content, last.Content) {
			last.Report = r
			return
		}
	}
	o.queue = append(o.queue, queued{r, file, time.Now().Add(linger)})
	size := 0
	for _, q := range o.queue {
		size += len(q.Content) + len(q.Body)
	}
	if len(o.queue) > maxQueued || size > maxQueuedBytes {
		o.flush()
	}
}

// retract takes back all that was said of a file, unless the host has already heard of it.
func (o *outbox) retract(file *node) bool {
	if file.told {
		return false
	}
	o.queue = slices.DeleteFunc(o.queue, func(q queued) bool { return q.file == file })
	return true
}

func (o *outbox) flush() { o.sendDue(time.Now().Add(linger)) }

func (o *outbox) sendDue(now time.Time) {
	n := 0
	for ; n < len(o.queue) && !o.queue[n].due.After(now); n++ {
		must(wire.Send(o.host, o.queue[n].Report))
		if file := o.queue[n].file; file != nil {
			file.told = true
		}
	}
	o.queue = slices.Delete(o.queue, 0, n)
	o.sent += n
}
