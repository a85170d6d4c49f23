package recipe

import (
	"path/filepath"
	"slices"
)

// Source is a part that is in no file yet.
type Source struct {
	File    string
	Content []byte
}

// Head reads the part on its own, without trying it in any scene.
func (s Source) Head() (*Part, *Fault) {
	p, fault := s.read()
	if fault != nil {
		return nil, fault
	}
	return p.Head(), nil
}

func (s Source) read() (anyPart, *Fault) {
	return read(s.File, idOf(filepath.Base(s.File)), s.Content, nil)
}

// With returns another library, which also has these parts, and the parts in it. They may add to it, but replace nothing.
func (l *Library) With(sources ...Source) (*Library, []*Part, *Fault) {
	next := l.unfitted()
	var added []*Part
	for _, s := range sources {
		p, fault := s.read()
		if fault != nil {
			return nil, nil, fault
		}
		head := p.Head()
		if head.Kind == "workplace" || next.Has(head.Kind, head.ID) {
			return nil, nil, head.fault(1, "this would replace another %s", head.Kind)
		}
		head.Own, next.all, added = true, append(next.all, p), append(added, head)
	}
	next.fit()
	for _, p := range added {
		if i := slices.IndexFunc(next.Faults, func(f *Fault) bool { return f.File == p.File }); i >= 0 {
			return nil, nil, next.Faults[i]
		}
		if !slices.Contains(next.own, p) {
			return nil, nil, p.fault(1, "this fits no scene")
		}
	}
	next.Faults = l.Faults
	return next, added, nil
}
