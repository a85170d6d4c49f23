//go:build linux

package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"vera/execute/internal/sandbox/wire"
)

// scratch is the name of a file while the host writes it.
var scratch = "." + rand.Text()

// put makes the host's changes, in the folder and in the tree alike, so that the events for them find nothing new.
func (w *watcher) put(files []wire.File) (err error) {
	w.sync() // what a command did to these files must be seen before it is overwritten
	w.locked(func() {
		for _, f := range files {
			w.catchUp()
			w.quiet = true
			err = w.putOne(f)
			w.quiet = false
			if err != nil {
				err = fmt.Errorf("%s: %w", f.Path, err)
				return
			}
		}
	})
	return err
}

func (w *watcher) putOne(f wire.File) error {
	at, dir := wire.Home, (*node)(nil) // there is no tree for Home
	if strings.HasPrefix(string(f.Path), w.root.name+"/") {
		at, dir = w.root.name, w.root
	}
	parents, name := path.Split(strings.TrimPrefix(string(f.Path), at+"/"))
	defer grant(at)()
	for part := range strings.FieldsFuncSeq(parents, func(r rune) bool { return r == '/' }) {
		at += "/" + part
		if info, err := os.Lstat(at); err != nil || !info.IsDir() {
			if f.Remove {
				return nil
			}
			// A link in the way is replaced, never followed.
			if err := errors.Join(os.RemoveAll(at), os.Mkdir(at, 0o755)); err != nil {
				return err
			}
		}
		defer grant(at)()
		if dir != nil {
			if dir = w.look(dir, part); dir == nil || !dir.isDir() {
				return errors.New("a command changed its folder meanwhile")
			}
		}
	}
	if !f.Remove {
		return w.replace(at, dir, name, f)
	}
	err := removeAll(at + "/" + name)
	if dir != nil && dir.children[name] != nil && err == nil {
		w.forget(dir.children[name])
	}
	return err
}

// replace writes under another name first, so that a command sees the old file or the new one.
func (w *watcher) replace(at string, dir *node, name string, f wire.File) error {
	mode, temporary := fs.FileMode(0o644), scratch
	if f.Executable {
		mode = 0o755
	}
	if info, err := os.Lstat(at + "/" + name); err == nil && info.IsDir() {
		if err := removeAll(at + "/" + name); err != nil {
			return err
		}
	}
	err := os.WriteFile(at+"/"+temporary, f.Content, mode)
	var file *node
	if dir != nil {
		if file = w.look(dir, temporary); file != nil {
			w.compare(file)
			file.told = true
		}
	}
	if err == nil {
		err = os.Rename(at+"/"+temporary, at+"/"+name)
	}
	if err != nil {
		_ = os.Remove(at + "/" + temporary)
	}
	if file != nil && err == nil {
		w.move(file, dir, name)
	} else if file != nil {
		w.forget(file)
	}
	return err
}

// removeAll also removes folders that a command has shut.
func removeAll(root string) error {
	if info, err := os.Lstat(root); err == nil && info.IsDir() {
		grant(root)
		entries, _ := os.ReadDir(root) // what cannot be listed fails to be removed below
		for _, entry := range entries {
			if err := removeAll(root + "/" + entry.Name()); err != nil {
				return err
			}
		}
	}
	return os.RemoveAll(root)
}
