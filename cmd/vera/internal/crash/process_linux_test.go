package crash

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// workspace is the default one, in the folder where a command is given.
const workspace = "vera-workspace"

// process is one start of the program.
type process struct {
	*exec.Cmd
	command string
	// key tells its requests from those of every other process.
	key            string
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

var starts atomic.Int64

func start(t *testing.T, dir, command string) *process {
	t.Helper()
	// This only turns a hang into a failure with a name.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	args := strings.Fields(strings.ReplaceAll(command, "MIRROR", rig.mirror.URL))
	p := &process{Cmd: exec.CommandContext(ctx, *program, args...), command: command, ended: make(chan struct{})}
	p.key = fmt.Sprint("dummy-key-", starts.Add(1))
	p.Cancel = func() error { return p.Process.Signal(syscall.SIGQUIT) }
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(slices.Clone(rig.env), "OPENAI_API_KEY="+p.key), &p.stdout, &p.stderr
	err := p.Start()
	go func() {
		_ = p.Wait() // ProcessState says how it ended
		cancel()
		close(p.ended)
	}()
	must(t, err)
	return p
}

// wait returns the exit code, which is -1 after a signal.
func (p *process) wait() int {
	<-p.ended
	return p.ProcessState.ExitCode()
}

func (p *process) says(text string) bool { return strings.Contains(p.stderr.String(), text) }

func (p *process) String() string {
	return fmt.Sprintf("`vera %s` ended with %s:\n%.2000s%.2000s", p.command, p.ProcessState, &p.stderr, &p.stdout)
}

// succeed runs a command to its end.
func succeed(t *testing.T, dir, command string) *process {
	t.Helper()
	p := start(t, dir, command)
	if p.wait() != 0 {
		t.Fatal(p)
	}
	return p
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}
