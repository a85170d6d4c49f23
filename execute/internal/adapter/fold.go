package adapter

import (
	"bytes"
	"maps"
	"slices"

	"vera/execute/internal/sandbox"
)

// fold turns the steps by which programs change files into the changes that they stand for. A file that is replaced was
// written, not removed, and one that came and went was a temporary one. before holds the files as they were.
func fold(events []sandbox.Event, before map[string]string) []sandbox.Event {
	if len(events) == 0 {
		return nil
	}
	f := folding{files: maps.Clone(before), fresh: map[string]bool{}}
	lastMade := map[string]int{}
	for i, e := range events {
		switch e.Kind {
		case sandbox.Wrote:
			lastMade[e.Path] = i
		case sandbox.Moved:
			lastMade[e.To] = i
		}
	}
	for i, e := range events {
		switch e.Kind {
		case sandbox.Wrote:
			f.write(e)
		case sandbox.Removed, sandbox.Moved:
			f.leave(e, lastMade[e.Path] > i)
		default:
			f.out = append(f.out, e)
		}
	}
	return f.out
}

type folding struct {
	out   []sandbox.Event
	files map[string]string
	fresh map[string]bool // made by these events
}

// write drops the write before it if that was only the start of this one. Any other may have shown somebody something.
func (f *folding) write(e sandbox.Event) {
	for i, earlier := range slices.Backward(f.out) {
		if earlier.Kind == sandbox.Read || earlier.Path != e.Path && earlier.To != e.Path {
			continue
		}
		if earlier.Kind == sandbox.Wrote && bytes.HasPrefix(e.Content, earlier.Content) {
			f.out = slices.Delete(f.out, i, i+1)
		}
		break
	}
	if _, exists := f.files[e.Path]; !exists {
		f.fresh[e.Path] = true
	}
	f.files[e.Path], f.out = string(e.Content), append(f.out, e)
}

// leave takes a file's removal from its path, or its move.
func (f *folding) leave(e sandbox.Event, comesBack bool) {
	content, exists := f.files[e.Path]
	switch {
	case f.fresh[e.Path]:
		f.out = slices.DeleteFunc(f.out, func(earlier sandbox.Event) bool { return earlier.Kind == sandbox.Wrote && earlier.Path == e.Path })
		delete(f.files, e.Path)
		delete(f.fresh, e.Path)
	case !comesBack || !exists:
		if delete(f.files, e.Path); e.Kind == sandbox.Moved {
			f.files[e.To] = content
			delete(f.fresh, e.To)
		}
		f.out = append(f.out, e)
		return
	}
	if e.Kind == sandbox.Moved {
		f.write(sandbox.Event{Kind: sandbox.Wrote, Path: e.To, Content: []byte(content)})
	}
}
