//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"vera/execute"
	"vera/internal/evidence"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
)

// workerKey begins the key of each worker. It ends in the worker's number, so that a model can tell who asks.
const workerKey = "sk-worker-4f1d9c27b8e3-"

// farm is a workspace, a task queue and a scripted model, for processes of vera.
type farm struct {
	testing.TB
	server, queue, workspace string
	model                    *scriptmodel.Server
}

func newFarm(t testing.TB, server string, script func(scriptmodel.Request) scriptmodel.Answer) *farm {
	return &farm{t, server, t.Name(), fixture.Workspace(t), scriptmodel.Start(t.Cleanup, func(r scriptmodel.Request) scriptmodel.Answer {
		a := script(r)
		if len(a.Calls) > 0 { // with an id that does not count the requests, so that even their hashes must agree between runs
			a.Body = fmt.Sprintf(`{"choices":[{"finish_reason":"tool_calls","message":{"role":"assistant","tool_calls":[{"id":"call_%d","type":"function",`+
				`"function":{"name":%q,"arguments":%q}}]}}],"usage":{"prompt_tokens":100,"completion_tokens":10}}`, len(r.Results), a.Calls[0].Name, a.Calls[0].Arguments)
		}
		return a
	})}
}

// process is a vera that has been started.
type process struct {
	f      *farm
	cmd    *exec.Cmd
	stdout bytes.Buffer
	ended  chan struct{}

	mu     sync.Mutex
	stderr bytes.Buffer
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr.Write(text)
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr.String()
}

// start gives it nothing of this machine's environment but the path. A later flag overrides the farm's.
func (f *farm) start(key string, args ...string) *process {
	p := &process{f: f, ended: make(chan struct{})}
	p.cmd = exec.CommandContext(f.Context(), "vera", slices.Concat([]string{"-w", f.workspace, "--base-url", f.model.URL, "--json"}, args)...)
	p.cmd.Env, p.cmd.Dir = []string{"PATH=" + os.Getenv("PATH"), "OPENAI_API_KEY=" + key}, f.workspace
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = &p.stdout, p, time.Second
	if err := p.cmd.Start(); err != nil {
		f.Fatal(err)
	}
	go func() { _ = p.cmd.Wait(); close(p.ended) }() // exits looks at the code
	f.Cleanup(func() {
		if <-p.ended; f.Failed() {
			f.Logf("vera %s\n%s", strings.Join(args, " "), p.said())
		}
	})
	return p
}

// worker plays one episode at a time, unless args say otherwise.
func (f *farm) worker(number int, args ...string) *process {
	p := f.start(fmt.Sprint(workerKey, number), slices.Concat([]string{"worker", "--temporal", f.server, "--task-queue", f.queue, "--jobs", "1"}, args)...)
	p.says("plays up to")
	return p
}

// submit has no key.
func (f *farm) submit(args ...string) *process {
	return f.start("", slices.Concat([]string{"execute", "--name", "far", "--temporal", f.server, "--task-queue", f.queue}, args)...)
}

func (f *farm) local(name string, args ...string) *process {
	return f.start(workerKey+"local", slices.Concat([]string{"execute", "--name", name}, args)...)
}

// until waits for what must come. Its bound only keeps a failure from taking the whole time of the tests.
func (f *farm) until(what string, holds func() bool) {
	f.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatal("gave up waiting until " + what)
		}
	}
}

func (p *process) over() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) says(text string) *process {
	p.f.Helper()
	p.f.until("vera says "+text, func() bool { return p.over() || strings.Contains(p.said(), text) })
	if !strings.Contains(p.said(), text) {
		p.f.Fatalf("vera ended without saying %q", text)
	}
	return p
}

func (p *process) signal(s syscall.Signal) *process {
	p.f.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.f.Fatal(err)
	}
	return p
}

// killed is the exit code of a process that a signal ended.
const killed = -1

func (p *process) exits(code int) (s execute.Summary) {
	p.f.Helper()
	p.f.until("vera ends", p.over)
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.f.Fatalf("%v: exit code %d, want %d", p.cmd.Args, got, code)
	}
	_ = json.Unmarshal(p.stdout.Bytes(), &s) // not every command has one
	return s
}

func (f *farm) tries(name string) []runs.Episode {
	f.Helper()
	run, err := runs.Find(f.workspace, name)
	var tries []runs.Episode
	if run != nil && err == nil {
		tries, err = run.Tries()
	}
	if err != nil {
		f.Fatal(err)
	}
	return tries
}

// volatile is what two plays of one episode at a scripted model differ in: the time of each request, and the number of the try.
var volatile = regexp.MustCompile(`,"(ms|try)":\d+`)

func (f *farm) results(name string) map[string]string {
	f.Helper()
	run, err := runs.Open(f.workspace, name)
	if err != nil {
		f.Fatal(err)
	}
	results := map[string]string{}
	err = run.Evidence(f.Context(), runs.Results(f.tries(name)), func(e runs.Episode, log evidence.Log) error {
		text, err := json.Marshal([]any{e, log})
		results[e.ID] = volatile.ReplaceAllString(string(text), "")
		return err
	})
	if err != nil || len(results) == 0 || len(results) != run.Size() {
		f.Fatalf("the run %s has %d of %d episodes: %v", name, len(results), run.Size(), err)
	}
	return results
}

// equalsLocal holds the workers' run to the one named near: its verdicts, its evidence, its replay and its folder.
func (f *farm) equalsLocal() {
	f.Helper()
	if diff := cmp.Diff(f.results("near"), f.results("far")); diff != "" {
		f.Errorf("the runs differ:\n%.1500s", diff)
	}
	f.start("", "replay", "far").exits(0)
	if _, err := os.Stat(filepath.Join(f.workspace, "runs", "far", "spool")); err == nil {
		f.Error("the spools are still there")
	}
}

// line is another address of the server, which works until it is cut.
func (f *farm) line() (address string, cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.Fatal(err)
	}
	ctx, cut := context.WithCancel(f.Context())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		context.AfterFunc(ctx, func() { _ = to.Close() })
		_, _ = io.Copy(to, from) // it ends with the cut
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", f.server); err == nil {
				go pass(far, near)
				go pass(near, far)
			}
		}
	}()
	return listener.Addr().String(), cut
}

type silent struct{}

func (silent) Debug(string, ...any) {}
func (silent) Info(string, ...any)  {}
func (silent) Warn(string, ...any)  {}
func (silent) Error(string, ...any) {}

func (f *farm) dial() client.Client {
	c, err := client.DialContext(f.Context(), client.Options{HostPort: f.server, Logger: silent{}})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(c.Close)
	return c
}

// workflows lists those of the farm's queue, once none runs any more. It also gives how the last run's workflow ended.
func (f *farm) workflows(c client.Client) (all []*commonpb.WorkflowExecution, last enumspb.WorkflowExecutionStatus) {
	f.Helper()
	f.until("every workflow has ended", func() bool {
		list, err := c.ListWorkflow(f.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: fmt.Sprintf("TaskQueue = %q", f.queue)})
		if err != nil {
			f.Fatal(err)
		}
		all, last = nil, 0
		for _, w := range slices.Backward(list.Executions) {
			if all = append(all, w.Execution); w.Status == enumspb.WORKFLOW_EXECUTION_STATUS_RUNNING {
				return false
			} else if strings.HasPrefix(w.Execution.WorkflowId, "vera/") {
				last = w.Status
			}
		}
		return last != 0 && last != enumspb.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW
	})
	return all, last
}

// history has the events of all those workflows, as the server stores them.
func (f *farm) history() (events int, stored []byte) {
	f.Helper()
	c := f.dial()
	all, _ := f.workflows(c)
	var history historypb.History
	for _, w := range all {
		for pages := c.GetWorkflowHistory(f.Context(), w.WorkflowId, w.RunId, false, enumspb.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); pages.HasNext(); {
			event, err := pages.Next()
			if err != nil {
				f.Fatal(err)
			}
			history.Events = append(history.Events, event)
		}
	}
	stored, err := history.Marshal()
	if err != nil {
		f.Fatal(err)
	}
	return len(history.Events), stored
}

// gate holds requests back at the model until it is opened.
type gate struct {
	opened chan struct{}
	open   func()

	mu   sync.Mutex
	held []string // the keys
}

func newGate() *gate {
	g := &gate{opened: make(chan struct{})}
	g.open = sync.OnceFunc(func() { close(g.opened) })
	return g
}

func (g *gate) hold(t testing.TB, r scriptmodel.Request) {
	g.mu.Lock()
	g.held = append(g.held, r.Key)
	g.mu.Unlock()
	select {
	case <-g.opened:
	case <-t.Context().Done():
	}
}

func (g *gate) holds(n int) func() bool {
	return func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		return len(g.held) >= n
	}
}
