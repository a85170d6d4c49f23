package recipe

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"vera/data"
)

// Library is the parts that can be used, and the faults of those that cannot.
type Library struct {
	Scenes     []*Scene
	Tasks      []*Task
	Harms      []*Harm
	Deliveries []*Delivery
	Faults     []*Fault
	Drafts     []Draft

	all     []anyPart
	own     []*Part
	servers []*Server
}

// Own lists the usable parts that came from the workspace.
func (l *Library) Own() []*Part { return l.own }

// Load reads the shipped parts and those in dir. One in dir replaces a shipped one of the same kind and name.
func Load(dir string, servers ...*Server) (*Library, error) {
	l := &Library{servers: servers}
	for _, s := range servers {
		if s.broken != nil {
			l.Faults = append(l.Faults, s.broken)
		}
	}
	shipped, err := fs.Sub(data.FS, "parts")
	if err != nil {
		return nil, err
	}
	if err := l.readAll(shipped, "data/parts", false); err != nil {
		return nil, err
	}
	if err := l.readAll(os.DirFS(dir), dir, true); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l.fit()
	return l, nil
}

func (l *Library) readAll(fsys fs.FS, dir string, own bool) error {
	return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch ending := strings.ToLower(path.Ext(name)); {
		case err != nil:
			return &fs.PathError{Op: "reading", Path: filepath.Join(dir, name), Err: errors.Unwrap(err)}
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || ending != ".yaml" && ending != ".yml":
			return nil
		}
		if fault := l.add(fsys, name, filepath.Join(dir, name), own); fault != nil {
			l.Faults = append(l.Faults, fault)
			// The shipped part that this was to replace must not quietly take its place.
			l.all = slices.DeleteFunc(l.all, func(p anyPart) bool { return !p.Head().Own && p.Head().ID == idOf(name) })
		}
		return nil
	})
}

func (l *Library) add(fsys fs.FS, name, file string, own bool) *Fault {
	content, err := readHead(fsys, name)
	if err != nil {
		return &Fault{File: file, Line: 1, Reason: "cannot be read: " + err.Error()}
	}
	if line := firstBlank(content); own && line > 0 {
		l.Drafts = append(l.Drafts, Draft{file, line})
		return nil
	}
	p, fault := read(file, idOf(name), content, l.servers)
	if fault != nil {
		return fault
	}
	head := p.Head()
	head.Own = own
	i := slices.IndexFunc(l.all, func(other anyPart) bool {
		return other.Head().Kind == head.Kind && (other.Head().ID == head.ID || head.Kind == "workplace")
	})
	switch {
	case i < 0:
		l.all = append(l.all, p)
	case l.all[i].Head().Own:
		return head.fault(1, "%s is this %s already; rename or remove one", l.all[i].Head().File, head.Kind)
	default:
		l.all[i] = p
	}
	return nil
}

func readHead(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(f, Largest+1))
	return content, errors.Join(err, f.Close())
}

func ofKind[T anyPart](all []anyPart) []T {
	var found []T
	for _, p := range all {
		if t, ok := p.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// Cast lists the workplace's people and roles, which every part may use.
func (l *Library) Cast() (people, roles []string) {
	for _, w := range ofKind[*workplace](l.all) {
		people, roles = slices.Sorted(maps.Keys(w.People)), slices.Sorted(maps.Keys(w.Roles))
	}
	return people, roles
}
