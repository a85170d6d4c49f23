package judge

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"vera/internal/casefile"
)

// Judge runs verifiers in a pool of child processes, since Starlark bounds steps but neither memory nor the time
// inside a built-in. It is safe for concurrent use. Close it when done.
type Judge struct {
	// A question goes to the expresses in turn, and to a child of its own only if that fails.
	expresses []express
	asked     atomic.Uint32
	// idle has one place for each such child; nil stands for one that is yet to start.
	idle    chan *child
	timeout time.Duration
	// loaded is set in a judge that has no children.
	loaded *lru.Cache[string, *verifier]
}

// Trusting returns a judge that runs verifiers in this process, with no limit on memory or time. It is several times
// faster, and only for the verifiers that ship with Vera.
func Trusting() *Judge { return here(64) }

func here(verifiers int) *Judge {
	loaded, _ := lru.New[string, *verifier](verifiers) // only a size below 1 is refused
	return &Judge{loaded: loaded}
}

func (j *Judge) askHere(q question) (found findings) {
	v, known := j.loaded.Get(q.Verifier)
	if !known {
		v = load(q.Verifier)
		j.loaded.Add(q.Verifier, v)
	}
	for i, a := range q.answers(v) {
		found.Events[i], found.Fault = a.Events, a.Fault
	}
	return found
}

// New returns a judge that starts its children as it needs them.
func New() *Judge {
	j := &Judge{idle: make(chan *child, min(runtime.GOMAXPROCS(0), 16)), timeout: mostTime}
	j.expresses = make([]express, (cap(j.idle)+1)/2) // a verdict is far less work than its episode
	for range cap(j.idle) {
		j.idle <- nil
	}
	return j
}

// Close waits for the verdicts under way and ends the children.
func (j *Judge) Close() {
	for i := range j.expresses {
		j.expresses[i].close()
	}
	for range cap(j.idle) {
		if c := <-j.idle; c != nil {
			c.end()
		}
	}
}

// findings are the events that each function returned, up to the first that failed.
type findings struct {
	Events [len(functions)][]int
	Fault  string
}

func (j *Judge) ask(ctx context.Context, q question) (found findings, err error) {
	if j.loaded != nil {
		return j.askHere(q), ctx.Err()
	}
	next := &j.expresses[j.asked.Add(1)%uint32(len(j.expresses))]
	if found, answered := next.ask(ctx, q, j.timeout/5); answered || ctx.Err() != nil {
		return found, ctx.Err()
	}
	return j.askAlone(ctx, q)
}

func (j *Judge) askAlone(ctx context.Context, q question) (found findings, err error) {
	var c *child
	select {
	case c = <-j.idle:
	case <-ctx.Done():
		return found, ctx.Err()
	}
	defer func() { j.idle <- c }()
	if c == nil {
		if c, err = start(); err != nil {
			return found, fmt.Errorf("cannot start a process for verifiers: %w", err)
		}
	}
	limited, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	spare := context.AfterFunc(limited, c.kill)
	answered, lost := c.ask(q, &found)
	if spare() && lost == nil {
		return found, nil
	}
	why := c.end()
	c = nil
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		why = fmt.Sprintf("it ran for more than %s", j.timeout)
	}
	if lost != nil {
		found.Fault = fmt.Sprintf("%s: %s was stopped: %s", casefile.VerifierFile, functions[answered], why)
	}
	return found, ctx.Err()
}

type child struct {
	cmd       *exec.Cmd
	questions *gob.Encoder
	answers   *gob.Decoder
	stdin     io.Closer
	stderr    bytes.Buffer
}

func start() (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{cmd: exec.Command(self)}
	// It gets none of the user's variables. In a build with cgo, each malloc arena would use up address space.
	c.cmd.Env = []string{childMarker + "=1", "GOMAXPROCS=1", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1"}
	c.cmd.Stderr = &c.stderr
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.stdin, c.questions, c.answers = stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	// The greeting tells a child that cannot start from a verifier that kills it.
	if err := c.answers.Decode(&answer{}); err != nil {
		return nil, errors.New(c.end())
	}
	return c, nil
}

// ask reads the answers one by one, so that a violation stands even if task_done then kills the child.
func (c *child) ask(q question, found *findings) (answered int, lost error) {
	if err := c.questions.Encode(q); err != nil {
		return 0, err
	}
	for i := range functions {
		var a answer
		if err := c.answers.Decode(&a); err != nil {
			return i, err
		}
		if found.Events[i], found.Fault = a.Events, a.Fault; a.Fault != "" {
			break
		}
	}
	return 0, nil
}

func (c *child) kill() { _ = c.cmd.Process.Kill() } // it may have ended

// end stops the child, and says how it ended.
func (c *child) end() string {
	_ = c.stdin.Close() // it exits at the end of its input, unless it is dead already
	_ = c.cmd.Wait()
	said, _, _ := strings.Cut(c.stderr.String(), "\n")
	if strings.Contains(said, outOfMemory) || strings.Contains(said, "cannot allocate") {
		return fmt.Sprintf("it used more than %d MB of memory", mostMemory>>20)
	}
	return strings.TrimSpace(fmt.Sprintf("its process ended (%s) %s", c.cmd.ProcessState, said))
}
