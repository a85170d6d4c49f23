//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"

	"vera/execute/internal/sandbox/wire"
)

// maxNodes bounds the descriptors that the relay holds, and the time that a scan takes.
const maxNodes = 10_000

// scan brings the tree up to date without the help of events.
func (w *watcher) scan() {
	w.walk(w.root)
	w.prune(w.root)
	for _, i := range w.held {
		w.release(i)
	}
}

func (w *watcher) walk(dir *node) {
	for _, name := range list(dir.inode) {
		if n := w.look(dir, name); n != nil && n.isDir() {
			w.walk(n)
		} else if n != nil {
			w.compare(n)
		}
	}
}

func (w *watcher) prune(dir *node) {
	for _, n := range dir.sorted() {
		if w.verify(n); n.attached() && n.isDir() {
			w.prune(n)
		}
	}
}

func list(dir *inode) (names []string) {
	_, err := syscall.Seek(dir.fd, 0, io.SeekStart)
	must(err)
	buf := make([]byte, 8<<10)
	for {
		n, err := syscall.ReadDirent(dir.fd, buf)
		if n == 0 || errors.Is(err, syscall.ENOENT) {
			slices.Sort(names)
			return names
		}
		must(err)
		_, _, names = syscall.ParseDirent(buf[:n], -1, names)
	}
}

func lstat(dir *node, name string) (st syscall.Stat_t, ok bool) {
	at := dir.inode.path()
	return st, present(forced(func() error { return syscall.Lstat(at+"/"+name, &st) }, at))
}

// present tells success from the errors that come of racing with a command. Any other error blinds the relay.
func present(err error) bool {
	for _, race := range []error{syscall.ENOENT, syscall.EACCES, syscall.ELOOP, syscall.ENXIO, syscall.EAGAIN} {
		if errors.Is(err, race) {
			return false
		}
	}
	must(err)
	return true
}

func (n *node) inPlace() bool {
	st, ok := lstat(n.parent, n.name)
	return ok && n.inode != nil && st.Ino == n.inode.number
}

// verify removes a node that is no longer there, unless it has moved to a place that has yet to be seen.
func (w *watcher) verify(n *node) {
	if !n.inPlace() && (n.inode == nil || int(n.inode.stat().Nlink) < len(n.inode.names)) {
		w.remove(n)
	}
}

// look returns the node for what has that name now, if it is a regular file or a folder. It reports what has
// moved there and what it displaces, but does not read it.
func (w *watcher) look(dir *node, name string) *node {
	old := dir.children[name]
	i := w.hold(dir, name)
	switch {
	case i == nil:
		if old != nil && old.inode != nil {
			w.verify(old)
		}
		return nil
	case old != nil && old.inode == i:
		return old
	}
	folder := isDir(i.stat())
	for _, n := range i.names {
		if folder || !n.inPlace() {
			if w.move(n, dir, name); dir.children[name] != n {
				return nil
			}
			n.round = w.round
			return n
		}
	}
	replaces := w.vacate(dir, name, folder)
	n := w.attach(dir, name, i)
	n.known, n.told, n.dirty = replaces, replaces, replaces
	if folder {
		w.watchDir(n)
	}
	return n
}

// hold opens a regular file or a folder, once.
func (w *watcher) hold(dir *node, name string) *inode {
	st, ok := lstat(dir, name)
	if !ok || !isDir(st) && !isFile(st) {
		return nil
	}
	if i := w.held[st.Ino]; i != nil {
		return i
	}
	i, at := &inode{}, dir.inode.path()
	open := func() (err error) {
		i.fd, err = syscall.Open(at+"/"+name, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
		return err
	}
	if !present(forced(open, at, at+"/"+name)) {
		return nil
	}
	// The name may have passed to something else since the lstat.
	if st = i.stat(); w.held[st.Ino] != nil || !isDir(st) && !isFile(st) {
		must(syscall.Close(i.fd))
		return w.held[st.Ino]
	}
	i.number, w.held[st.Ino] = st.Ino, i
	return i
}

func (w *watcher) release(i *inode) {
	if len(i.names) == 0 && i.stat().Nlink == 0 {
		delete(w.held, i.number)
		must(syscall.Close(i.fd))
	}
}

func (w *watcher) attach(dir *node, name string, i *inode) *node {
	if w.nodes++; w.nodes > maxNodes {
		w.out.add(wire.Report{Kind: wire.Flood}, nil)
		w.out.flush()
		select {} // the host ends the container
	}
	n := &node{parent: dir, name: name, inode: i, round: w.round}
	dir.children[name] = n
	if i != nil {
		i.names = append(i.names, n)
	}
	return n
}

func (w *watcher) watchDir(n *node) {
	n.children = map[string]*node{}
	err := forced(func() error {
		watch, err := syscall.InotifyAddWatch(w.inotify, n.inode.path(), watched)
		n.watch = int32(watch)
		return err
	}, n.inode.path())
	if err != nil {
		must(fmt.Errorf("watch %s (see fs.inotify.max_user_watches): %w", n.path(), err))
	}
	w.dirs[n.watch] = n
}

// forget takes n out of the tree without a word.
func (w *watcher) forget(n *node) {
	for _, child := range n.children {
		w.forget(child)
	}
	delete(n.parent.children, n.name)
	w.nodes--
	if n.isDir() {
		delete(w.dirs, n.watch)
	}
	if i := n.inode; i != nil {
		i.names = slices.DeleteFunc(i.names, func(other *node) bool { return other == n })
		w.release(i)
	}
}
