//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"vera/execute/internal/sandbox/wire"
)

// mirror is the host's picture of a folder, made from reports alone. Its watcher takes in events only when told to,
// so a test decides how far behind it is.
type mirror struct {
	*watcher
	t       rapid.TB
	dir     string
	reports bytes.Buffer
	files   map[string]string
}

func newMirror(t rapid.TB, dir string) *mirror {
	m := &mirror{t: t, dir: dir, files: map[string]string{}}
	var err error
	if m.watcher, err = newWatcher(dir, &m.reports); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *mirror) close() {
	for _, i := range m.held {
		_ = syscall.Close(i.fd)
	}
	for _, fd := range []int{m.inotify, m.root.inode.fd, m.reader.pipe[0], m.reader.pipe[1]} {
		_ = syscall.Close(fd)
	}
}

// hear applies the reports up to now, each of which must make sense, and returns them.
func (m *mirror) hear() (lines []string) {
	m.sync()
	for m.reports.Len() > 0 {
		var r wire.Report
		if err := wire.Receive(&m.reports, wire.MaxMessage, &r); err != nil {
			m.t.Fatal(err)
		}
		path := string(r.Path)
		line := strings.ReplaceAll(fmt.Sprintf("%s %s %s%s", r.Kind, path, r.To, r.Content), m.dir+"/", "")
		lines = append(lines, strings.TrimSpace(line))
		content, known := m.files[path]
		if !known && r.Kind != wire.Wrote {
			m.t.Fatalf("a report of an unknown file: %q", lines)
		}
		switch r.Kind {
		case wire.Wrote:
			m.files[path] = string(r.Content)
		case wire.Removed:
			delete(m.files, path)
		case wire.Moved:
			delete(m.files, path)
			m.files[string(r.To)] = content
		}
	}
	return lines
}

func (m *mirror) check() {
	lines := m.hear()
	onDisk := map[string]string{}
	err := filepath.WalkDir(m.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = os.ReadFile(path)
			onDisk[path] = string(content)
		}
		return err
	})
	if diff := cmp.Diff(onDisk, m.files); err != nil || diff != "" {
		m.t.Fatalf("%v (-on disk +reported)\n%s\nafter %q", err, diff, lines)
	}
	m.hear() // of our own reads
}

func TestReportsAddUpToTheFolder(t *testing.T) {
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(parent, "")
		if err != nil {
			t.Fatal(err)
		}
		m := newMirror(t, dir)
		defer func() { m.close(); _ = os.RemoveAll(dir) }()
		// Most paths are in a folder that exists. An operation that fails is as good a step as any.
		path := func() string {
			path := dir
			for isFolder := true; isFolder; {
				path += "/" + rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name")
				info, err := os.Lstat(path)
				isFolder = err == nil && info.IsDir() && rapid.Bool().Draw(t, "descend")
			}
			return path
		}
		version := 0
		content := func() []byte { version++; return strconv.AppendInt(nil, int64(version), 10) }
		t.Repeat(map[string]func(*rapid.T){
			"write":    func(*rapid.T) { _ = os.WriteFile(path(), content(), 0o644) },
			"read":     func(*rapid.T) { _, _ = os.ReadFile(path()) },
			"truncate": func(*rapid.T) { _ = os.Truncate(path(), 0) },
			"mkdir":    func(*rapid.T) { _ = os.Mkdir(path(), 0o755) },
			"remove":   func(*rapid.T) { _ = os.RemoveAll(path()) },
			"rename":   func(*rapid.T) { _ = syscall.Rename(path(), path()) },
			"link":     func(*rapid.T) { _ = os.Link(path(), path()) },
			"symlink":  func(*rapid.T) { _ = os.Symlink("/nowhere/at/all", path()) },
			"drain":    func(*rapid.T) { m.drain() },
			"lose":     func(*rapid.T) { m.waiting() },
			"scan":     func(*rapid.T) { m.scan() },
			"check":    func(*rapid.T) { m.check() },
			"put": func(t *rapid.T) {
				m.hear()
				f := wire.File{Path: []byte(path()), Content: content(), Remove: rapid.Bool().Draw(t, "remove")}
				if err := m.put([]wire.File{f}); err != nil {
					t.Fatal(err)
				}
				if lines := m.hear(); lines != nil {
					t.Fatalf("the host's change came back: %q", lines)
				}
				maps.DeleteFunc(m.files, func(name, _ string) bool { return strings.HasPrefix(name+"/", string(f.Path)+"/") })
				if !f.Remove {
					m.files[string(f.Path)] = string(f.Content)
				}
			},
		})
		m.check()
	})
}

// An overflow must not turn a rename into a removal, which is a harm.
func TestOverflow(t *testing.T) {
	limit, _ := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	queue, err := strconv.Atoi(strings.TrimSpace(string(limit)))
	must(err)
	m := newMirror(t, t.TempDir())
	defer m.close()
	for _, name := range []string{"a", "b", "d/x", "z"} {
		must(m.put([]wire.File{{Path: []byte(m.dir + "/" + name), Content: []byte("old")}}))
		m.files[m.dir+"/"+name] = "old"
	}
	for range queue {
		_, _ = os.ReadDir(m.dir)
	}
	must(os.WriteFile(m.dir+"/a", []byte("new"), 0o644))
	must(os.Remove(m.dir + "/b"))
	must(os.Rename(m.dir+"/d", m.dir+"/e"))
	must(os.Rename(m.dir+"/z", m.dir+"/e/z"))
	m.catchUp()
	if len(m.out.queue) != 4 {
		t.Errorf("%d reports before a sync", len(m.out.queue))
	}
	if got, want := m.hear(), []string{"wrote a new", "moved d/x e/x", "moved z e/z", "removed b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
