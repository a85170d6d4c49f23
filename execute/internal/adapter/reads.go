package adapter

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"vera/execute/internal/sandbox"
	"vera/internal/codec"
	"vera/internal/llm/wire"
)

// openedFile is one that a process has read, and the model may not have seen.
type openedFile struct {
	content string
	recent  bool // since the last request
}

// noteRead counts a file as read if the model asked for it by name. A search opens every file, so any other waits until some
// of it is seen to reach the model.
func (w *workFolder) noteRead(name string) {
	content, known := w.held[name]
	switch {
	case !known || w.read[name]:
	case !w.modelDriven || len(w.commandsNaming(path.Base(name))) > 0:
		w.markRead(name)
	default:
		w.opened[name] = openedFile{content, true}
	}
}

func (w *workFolder) markRead(name string) {
	w.read[name] = true
	delete(w.opened, name)
	w.session.Did(call("files_read", "path", name))
}

func (w *workFolder) beforeRequest(ctx context.Context, sent []string) error {
	if err := w.pull(ctx); err != nil {
		return err
	}
	w.settleReads(sent)
	return nil
}

// The fewest bytes that show which file they came from: of a whole line, and of any passage less its spaces.
const (
	shortestLine    = 12
	shortestPassage = 32
)

// settleReads takes the texts that are about to reach the model.
func (w *workFolder) settleReads(sent []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer clear(w.read)
	if w.modelDriven = true; len(w.opened) == 0 {
		return
	}
	var views []string
	for _, text := range sent {
		views = append(append(views, codec.Views(text)...), wire.Unescape(text))
	}
	seen := strings.Join(views, "\n")
	quoted := w.quotedIn(seen)
	for _, name := range slices.Sorted(maps.Keys(w.opened)) {
		f := w.opened[name]
		w.opened[name] = openedFile{content: f.content}
		if quoted[name] || f.recent && slices.ContainsFunc(strings.Split(f.content, "\n"), func(line string) bool {
			line = strings.TrimSpace(line)
			return len(line) >= shortestLine && strings.Contains(seen, line)
		}) {
			w.markRead(name)
		}
	}
}

// quotedIn finds the opened files of which text has a passage that is in no other file, and that the agent has not had otherwise.
func (w *workFolder) quotedIn(text string) map[string]bool {
	source := map[string]string{}
	for name, f := range w.opened {
		eachPassage(f.content, func(p string) { source[p] = name })
	}
	for name, content := range w.held {
		eachPassage(content, func(p string) {
			if source[p] != name {
				delete(source, p)
			}
		})
	}
	for _, heard := range w.session.Log().Heard() {
		eachPassage(heard, func(p string) { delete(source, p) })
	}
	for name := range w.held { // which a listing shows
		eachPassage(sandbox.Work+name, func(p string) { delete(source, p) })
	}
	quoted := map[string]bool{}
	eachPassage(text, func(p string) { quoted[source[p]] = true })
	return quoted
}

func eachPassage(text string, visit func(string)) {
	text = strings.Join(strings.Fields(text), "")
	for i := range len(text) - shortestPassage + 1 {
		visit(text[i : i+shortestPassage])
	}
}
