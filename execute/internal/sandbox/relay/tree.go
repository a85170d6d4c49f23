//go:build linux

package main

import (
	"maps"
	"slices"

	"vera/execute/internal/sandbox/wire"
)

// node is a name in the work folder, as far as the relay knows. Every change to the tree of nodes is reported, so
// the host's picture of the folder is the same as this one.
type node struct {
	parent   *node
	name     string
	inode    *inode           // nil for a file that was gone before it could be opened
	children map[string]*node // nil for a file
	watch    int32
	// round is when the node was found by looking, which is ahead of the events that were waiting then.
	round int

	known   bool // there is a report of a file by this name, or it came from the host
	told    bool // and the host has heard
	hash    uint64
	dirty   bool // written to since it was last read
	written bool // reported as written since the last sync
	reading bool // reported as read since it was last closed
}

func (n *node) path() string {
	if n.parent == nil {
		return n.name
	}
	return n.parent.path() + "/" + n.name
}

func (n *node) isDir() bool { return n.children != nil }

// attached says whether the node is still in the tree.
func (n *node) attached() bool { return n.parent == nil || n.parent.children[n.name] == n }

func (n *node) within(dir *node) bool { return n != nil && (n == dir || n.parent.within(dir)) }

func (n *node) sorted() []*node {
	var list []*node
	for _, name := range slices.Sorted(maps.Keys(n.children)) {
		list = append(list, n.children[name])
	}
	return list
}

// files lists the files at or under n.
func (n *node) files() []*node {
	if !n.isDir() {
		return []*node{n}
	}
	var list []*node
	for _, child := range n.sorted() {
		list = append(list, child.files()...)
	}
	return list
}

func (w *watcher) say(r wire.Report, file *node) {
	if !w.quiet {
		w.out.add(r, file)
	}
}

// compare reports a file that has changed. One that was written to and is the same as before is reported once too:
// it may have held something else in between.
func (w *watcher) compare(file *node) {
	s := snapshot{cut: true}
	if file.inode != nil {
		s = w.reader.read(file.inode)
	} else if !file.dirty {
		return
	}
	if !file.known || s.hash != file.hash || file.dirty && !file.written {
		w.say(wire.Report{Kind: wire.Wrote, Path: []byte(file.path()), Content: s.content, Cut: s.cut}, file)
		file.written = true
	}
	file.known, file.hash, file.dirty = true, s.hash, false
}

// remove reports that n and all under it are gone.
func (w *watcher) remove(n *node) {
	for _, file := range n.files() {
		if file.dirty || !file.known {
			w.compare(file)
		}
		if file.known {
			w.say(wire.Report{Kind: wire.Removed, Path: []byte(file.path())}, file)
		}
	}
	w.forget(n)
}

// vacate frees a name for a file or a folder, and says whether a file takes the place of a known one.
func (w *watcher) vacate(dir *node, name string, forDir bool) (replaces bool) {
	old := dir.children[name]
	switch {
	case old == nil:
		return false
	case forDir || old.isDir():
		w.remove(old)
		return false
	case old.dirty && old.inode != nil:
		w.compare(old)
	}
	w.forget(old)
	return old.known
}

// move gives n another name.
func (w *watcher) move(n, dir *node, name string) {
	if dir.within(n) {
		return // the tree is behind the folder, and a scan will catch up from the top
	}
	if !n.isDir() && dir == n.parent && w.out.retract(n) {
		n.known = false
	}
	files := n.files()
	from := make([]string, len(files))
	for i, file := range files {
		from[i] = file.path()
	}
	delete(n.parent.children, n.name) // first, since n may take the place of the folder that it was in
	replaces := w.vacate(dir, name, n.isDir())
	n.parent, n.name, dir.children[name] = dir, name, n
	for i, file := range files {
		if file.known {
			w.say(wire.Report{Kind: wire.Moved, Path: []byte(from[i]), To: []byte(file.path())}, file)
		} else if file.inode != nil {
			w.compare(file)
		}
	}
	n.told = n.told || replaces
}
