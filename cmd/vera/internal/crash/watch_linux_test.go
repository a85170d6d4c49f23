package crash

import (
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watcher counts the changes to files under a folder.
type watcher struct {
	*fsnotify.Watcher
	// reached is closed at the change that was asked for.
	reached chan struct{}
	total   chan int
}

func watch(t *testing.T, dir string, until int) *watcher {
	notifier, err := fsnotify.NewWatcher()
	must(t, err)
	w := &watcher{notifier, make(chan struct{}), make(chan int, 1)}
	w.addAll(dir)
	go func() {
		for range w.Errors { //nolint:revive // a change that is missed only moves the moment
		}
	}()
	go func() {
		n := 0
		for event := range w.Events {
			if n++; n == until {
				close(w.reached)
			}
			if event.Has(fsnotify.Create) {
				w.addAll(event.Name)
			}
		}
		w.total <- n
	}()
	return w
}

func (w *watcher) addAll(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // it may be gone already
		if err == nil && entry.IsDir() {
			return w.Add(path)
		}
		return err
	})
}

func (w *watcher) stop() int {
	_ = w.Close()
	return <-w.total
}

// disturb starts a command, and calls hit at a random moment within the span of its undisturbed run, unless it has ended by then.
// Most of that time passes with no write, so every other moment is chosen among the changes to files instead.
func disturb(t *testing.T, dir, command string, like *outcome, random *rand.Rand, hit func(*process)) *process {
	t.Helper()
	var clock <-chan time.Time
	change, share := 0, random.Float64()
	if random.IntN(2) == 0 {
		change = 1 + int(share*float64(like.changes))
	} else {
		clock = time.After(time.Duration(share * float64(like.took)))
	}
	w := watch(t, dir, change)
	defer w.stop()
	p := start(t, dir, command)
	select {
	case <-p.ended:
	case <-clock:
		hit(p)
	case <-w.reached:
		hit(p)
	}
	p.wait()
	return p
}
