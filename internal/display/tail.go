package display

import (
	"strings"
	"sync"
)

const (
	tailBytes = 4000
	tailLines = 12
)

// Tail keeps the end of a log. It is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p[max(0, len(p)-tailBytes):]...)
	t.text = t.text[max(0, len(t.text)-tailBytes):]
	return len(p), nil
}

// After returns what went wrong, followed by the last lines.
func (t *Tail) After(what string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := strings.TrimSpace(strings.ToValidUTF8(string(t.text), "\uFFFD"))
	if log == "" {
		return what + "\nIts log is empty."
	}
	lines := strings.Split(log, "\n")
	return what + "\nIts last log lines:\n" + Text(strings.Join(lines[max(0, len(lines)-tailLines):], "\n"))
}
