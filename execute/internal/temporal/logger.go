package temporal

import (
	"strings"
	"sync"
	"time"

	"vera/internal/display"
)

// logger passes on the one thing in the SDK's log that a user needs and hears of in no other way: that a worker cannot get work.
type logger struct {
	note func(string, ...any)

	mu   sync.Mutex
	said time.Time
}

func (*logger) Debug(string, ...any) {}
func (*logger) Info(string, ...any)  {}

func (l *logger) Error(message string, pairs ...any) { l.Warn(message, pairs...) }

func (l *logger) Warn(message string, pairs ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !strings.Contains(message, "poll") || time.Since(l.said) < time.Minute {
		return
	}
	for _, value := range pairs {
		if err, ok := value.(error); ok {
			l.said = time.Now()
			l.note("cannot get work from the Temporal server, and will keep trying: %s", display.Line(err.Error()))
			return
		}
	}
}
