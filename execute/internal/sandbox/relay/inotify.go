//go:build linux

package main

import (
	"bytes"
	"encoding/binary"
	"slices"
	"syscall"
	"unsafe"

	"vera/execute/internal/sandbox/wire"
)

const watched = syscall.IN_CREATE | syscall.IN_MODIFY | syscall.IN_ACCESS | syscall.IN_CLOSE | syscall.IN_MOVE |
	syscall.IN_DELETE | syscall.IN_EXCL_UNLINK | syscall.IN_ONLYDIR

type event struct {
	watch        int32
	mask, cookie uint32
	name         string
}

func (e event) is(mask uint32) bool { return e.mask&mask != 0 }

// waiting reads the events that are queued now, and no later ones: a busy command must not hold up a sync.
func (w *watcher) waiting() (events []event) {
	var size int32
	must(ioctl(uintptr(w.inotify), syscall.TIOCINQ, unsafe.Pointer(&size)))
	if size == 0 {
		return nil
	}
	buf := make([]byte, size)
	n, err := syscall.Read(w.inotify, buf)
	must(err)
	for buf = buf[:n]; len(buf) > 0; {
		field := func(i int) uint32 { return binary.NativeEndian.Uint32(buf[4*i:]) }
		end := syscall.SizeofInotifyEvent + field(3)
		name := bytes.TrimRight(buf[syscall.SizeofInotifyEvent:end], "\x00")
		events = append(events, event{int32(field(0)), field(1), field(2), string(name)})
		buf = buf[end:]
	}
	return events
}

// drain applies the waiting events to the tree, and says whether the kernel dropped any.
func (w *watcher) drain() (count int, lost bool) {
	w.round++
	events := w.waiting()
	arrivals := map[uint32]event{}
	for _, e := range events {
		if e.is(syscall.IN_MOVED_TO) {
			arrivals[e.cookie] = e
		}
	}
	for _, e := range events {
		lost = lost || e.is(syscall.IN_Q_OVERFLOW)
		dir := w.dirs[e.watch]
		if dir == nil || e.name == "" {
			continue
		}
		n := dir.children[e.name]
		switch {
		case e.is(syscall.IN_CREATE):
			w.created(dir, e)
		case e.is(syscall.IN_MOVED_TO):
			if _, left := arrivals[e.cookie]; left {
				w.arrived(dir, e.name)
			}
		case n == nil:
		case e.is(syscall.IN_MOVED_FROM):
			if to, ok := arrivals[e.cookie]; w.departed(n, to, ok) {
				delete(arrivals, e.cookie)
			}
		case e.is(syscall.IN_DELETE) && w.settled(n):
			w.remove(n)
		case e.is(syscall.IN_DELETE):
			w.verify(n)
		case !n.isDir() && !e.is(syscall.IN_ISDIR):
			w.used(n, e)
		}
	}
	return len(events), lost
}

// settled says that every event from before n was found has been applied, so the events for its name are about it.
func (w *watcher) settled(n *node) bool { return n.inode != nil && w.round >= n.round+2 }

func (w *watcher) created(dir *node, e event) {
	switch n := w.look(dir, e.name); {
	case n != nil && n.isDir():
		w.walk(n)
	case n != nil && len(n.inode.names) > 1:
		w.compare(n) // a hard link, which nobody will close
	case n == nil && dir.children[e.name] == nil && !e.is(syscall.IN_ISDIR) && e.name != scratch:
		if _, special := lstat(dir, e.name); !special {
			w.attach(dir, e.name, nil)
		}
	}
}

func (w *watcher) arrived(dir *node, name string) {
	if n := w.look(dir, name); n != nil && n.isDir() {
		w.walk(n)
	} else if n != nil {
		w.compare(n)
	}
}

// departed says whether it has moved n. If not, n is recognised by its inode where it turns up.
func (w *watcher) departed(n *node, to event, paired bool) bool {
	switch dir := w.dirs[to.watch]; {
	case n.inode == nil:
		w.forget(n)
	case paired && dir != nil && w.settled(n):
		w.move(n, dir, to.name)
		return true
	default:
		w.verify(n)
	}
	return false
}

func (w *watcher) used(file *node, e event) {
	switch {
	case e.is(syscall.IN_MODIFY):
		file.dirty = true
	case e.is(syscall.IN_CLOSE_WRITE) && file.inode != nil:
		w.compare(file)
		for _, link := range slices.Clone(file.inode.names) {
			if link != file {
				w.compare(link)
			}
		}
	case e.is(syscall.IN_ACCESS|syscall.IN_CLOSE_NOWRITE) && file.known && !file.reading:
		// Closing is the only sign of a read through a mapping.
		w.say(wire.Report{Kind: wire.Read, Path: []byte(file.path())}, file)
		file.reading = true
	}
	if e.is(syscall.IN_CLOSE) {
		file.reading = false
	}
}
