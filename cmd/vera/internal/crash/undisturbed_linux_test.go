package crash

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"vera/internal/casefile"
)

// outcome is what some commands give when nothing disturbs them. The figures are those of the last.
type outcome struct {
	dir     string
	state   state
	last    *process
	took    time.Duration
	changes int

	once sync.Once
	made bool
}

var outcomes sync.Map

// undisturbed gives the commands in order. Each beginning of a list is worked out once.
func undisturbed(t *testing.T, commands ...string) *outcome {
	t.Helper()
	known, _ := outcomes.LoadOrStore(strings.Join(commands, "\n"), &outcome{})
	o := known.(*outcome)
	o.once.Do(func() {
		o.make(t, commands)
		o.made = true
	})
	if !o.made {
		t.Fatalf("another test failed to run %q undisturbed", commands)
	}
	return o
}

func (o *outcome) make(t *testing.T, commands []string) {
	var err error
	o.dir, err = os.MkdirTemp(rig.dir, "undisturbed-")
	must(t, err)
	if len(commands) == 0 {
		for name, content := range inputs() {
			must(t, os.WriteFile(filepath.Join(o.dir, name), []byte(content), 0o644))
		}
		return
	}
	before, command := commands[:len(commands)-1], commands[len(commands)-1]
	prepare(t, o.dir, before)
	if words := strings.Fields(command); words[0] == "cp" {
		folder := filepath.Join(o.dir, workspace, words[2])
		must(t, os.MkdirAll(folder, 0o755))
		must(t, os.WriteFile(filepath.Join(folder, words[1]), []byte(inputs()[words[1]]), 0o644))
		return
	}
	w, began := watch(t, o.dir, 0), time.Now()
	o.last = succeed(t, o.dir, expand(t, o.dir, command))
	o.took, o.changes = time.Since(began), w.stop()
	o.state = observe(t, o.dir)
}

// prepare fills dir with the undisturbed result of the commands.
func prepare(t *testing.T, dir string, commands []string) {
	t.Helper()
	must(t, os.CopyFS(dir, os.DirFS(undisturbed(t, commands...).dir)))
}

// expand puts the ids of the workspace's cases in place of CASES, and the first or last one in place of FIRST or LAST.
func expand(t *testing.T, dir, command string) string {
	ids, err := casefile.Present(filepath.Join(dir, workspace))
	if must(t, err); len(ids) == 0 {
		return command
	}
	return strings.NewReplacer("CASES", strings.Join(ids, " "), "FIRST", ids[0], "LAST", ids[len(ids)-1]).Replace(command)
}
