//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"vera/execute/internal/sandbox/wire"
)

// watcher reports what happens in a folder that is a file system of its own. Inotify gives the order of events,
// reads and short-lived changes; scans make sure of all that lasts.
type watcher struct {
	inotify int

	mu     sync.Mutex
	root   *node
	nodes  int
	dirs   map[int32]*node // by watch
	held   map[uint64]*inode
	round  int  // counts the drains
	quiet  bool // the change is the host's
	reader *reader
	out    outbox
	timer  *time.Timer // set while reports wait
}

func newWatcher(folder string, host io.Writer) (*watcher, error) {
	w := &watcher{dirs: map[int32]*node{}, held: map[uint64]*inode{}, out: outbox{host: host}}
	var err error
	if w.inotify, err = syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK); err != nil {
		return nil, fmt.Errorf("inotify (see fs.inotify.max_user_instances): %w", err)
	}
	if w.reader, err = newReader(); err != nil {
		return nil, err
	}
	fd, err := syscall.Open(folder, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	w.root = &node{name: folder, inode: &inode{fd: fd}}
	w.watchDir(w.root)
	return w, nil
}

// follow takes in events as they come, for good.
func (w *watcher) follow() {
	poller, err := os.NewFile(uintptr(w.inotify), "inotify").SyscallConn()
	must(err)
	must(poller.Read(func(uintptr) bool {
		for more := true; more; {
			w.locked(func() { more = w.catchUp() })
		}
		return false
	}))
}

// locked runs change, and sees to it that what it reports is sent.
func (w *watcher) locked(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	if w.timer == nil && len(w.out.queue) > 0 {
		w.timer = time.AfterFunc(time.Until(w.out.queue[0].due), func() {
			w.locked(func() {
				w.timer = nil
				w.catchUp()
				w.out.sendDue(time.Now())
			})
		})
	}
}

// catchUp takes in the events that are waiting, and says whether there were any.
func (w *watcher) catchUp() bool {
	count, lost := w.drain()
	if lost {
		w.scan()
		w.drain() // a scan of many folders overflows the queue too, which must not lead to another
	}
	return count > 0
}

// report sends word of something other than a file, after all that has happened to files.
func (w *watcher) report(r wire.Report) {
	w.locked(func() {
		w.catchUp()
		w.out.add(r, nil)
	})
}

// sync sends all that has happened, and returns the number of reports so far.
func (w *watcher) sync() (sent int) {
	w.locked(func() {
		w.drain()
		w.scan()
		w.drain()
		w.drain() // two rounds settle what the scan found
		for _, file := range w.root.files() {
			file.written, file.reading = false, false
		}
		w.out.flush()
		sent = w.out.sent
	})
	return sent
}
