package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"vera/execute"
)

// meter shows one stage's progress on standard error: a bar on a terminal, else a line now and then.
type meter struct {
	mu             sync.Mutex
	w              io.Writer
	label          string
	bar            *progressbar.ProgressBar
	began, printed time.Time
	done, total    int
	cost           string
}

// quietFor keeps the log of a batch job short.
const quietFor = 10 * time.Second

func (a *app) meter(label string) *meter {
	m := &meter{w: a.stderr, label: label, began: time.Now(), printed: time.Now()}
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
	if m.done, m.total = done, total; done == 0 {
		m.began = time.Now()
	}
	m.show()
}

// spent is the Spent option of execute.
func (m *meter) spent(u execute.Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cost = fmt.Sprintf(", %d tokens", u.InputTokens+u.OutputTokens); u.Cost != nil {
		m.cost = fmt.Sprintf(", cost %.4g", *u.Cost)
	}
	m.show()
}

func (m *meter) show() {
	switch {
	case m.total == 0:
	case m.bar != nil:
		if m.total != m.bar.GetMax() {
			m.bar.ChangeMax(m.total)
		}
		if m.cost != "" {
			m.bar.Describe(m.label + m.cost)
		}
		_ = m.bar.Set(m.done) // a bar that cannot be drawn must not stop the work
	case time.Since(m.printed) > quietFor:
		left := ""
		if m.done > 0 {
			each := time.Since(m.began) / time.Duration(m.done)
			left = fmt.Sprintf(", about %s left", (each * time.Duration(m.total-m.done)).Round(time.Second))
		}
		fmt.Fprintf(m.w, "%s: %d of %d%s%s\n", m.label, m.done, m.total, m.cost, left)
		m.printed = time.Now()
	}
}

// close wipes the bar, so that the stage's summary takes its place.
func (m *meter) close() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
