package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// meter shows one stage's progress on standard error: a bar on a terminal, else a line now and then.
type meter struct {
	mu      sync.Mutex
	w       io.Writer
	label   string
	bar     *progressbar.ProgressBar
	printed time.Time
}

// quietFor keeps the log of a batch job short.
const quietFor = 10 * time.Second

func (a *app) meter(label string) *meter {
	m := &meter{w: a.stderr, label: label, printed: time.Now()}
	if f, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		m.bar = progressbar.NewOptions(1,
			progressbar.OptionSetWriter(f),
			progressbar.OptionSetDescription(fmt.Sprintf("%-8s", label)),
			progressbar.OptionSetWidth(30),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(60*time.Millisecond),
		)
	}
	return m
}

// update is the Progress option of a stage.
func (m *meter) update(done, total int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case total == 0:
	case m.bar != nil:
		if total != m.bar.GetMax() {
			m.bar.ChangeMax(total)
		}
		_ = m.bar.Set(done) // a bar that cannot be drawn must not stop the work
	case time.Since(m.printed) > quietFor:
		fmt.Fprintf(m.w, "%s: %d of %d\n", m.label, done, total)
		m.printed = time.Now()
	}
}

// close wipes the bar, so that the stage's summary takes its place.
func (m *meter) close() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
