//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"vera/execute/internal/sandbox/wire"
)

// runner runs one command at a time. Between commands the relay is the only process.
type runner struct {
	one    sync.Mutex
	score  *os.File
	forker chan func() // runs on the thread whose children inherit the filter

	mu      sync.Mutex
	current *wire.Stream
}

func newRunner(score *os.File, dialed func(netip.AddrPort)) (*runner, error) {
	r := &runner{score: score, forker: make(chan func())}
	go func() {
		runtime.LockOSThread()
		filterThread(dialed)
		for fork := range r.forker {
			fork()
		}
	}()
	_, err := memoryKills()
	return r, err
}

func (r *runner) run(c wire.Command, host *wire.Stream) (wire.Reply, error) {
	r.one.Lock()
	defer r.one.Unlock()
	before, err := memoryKills()
	if err != nil {
		return wire.Reply{}, err
	}
	var theirs, ours [3]*os.File
	for i := range theirs {
		theirs[i], ours[i], err = os.Pipe()
		must(err)
		if i > 0 {
			theirs[i], ours[i] = ours[i], theirs[i]
		}
	}
	pid, failure := r.start(c, theirs)
	for _, f := range theirs {
		_ = f.Close()
	}
	wait := pump(c.Stdin, ours, host)
	reply := wire.Reply{Exit: 127}
	if failure == nil {
		reply.Exit = r.await(pid, host)
	} else {
		reply.Stderr = fmt.Appendf(nil, "%s: %v\n", c.Args[0], failure)
	}
	wait()
	after, err := memoryKills()
	reply.OutOfMemory = after > before
	return reply, err
}

func (r *runner) start(c wire.Command, stdio [3]*os.File) (pid int, err error) {
	grant(wire.Work) // an earlier command may have shut the folder
	path, err := lookPath(c.Args[0], c.Env)
	if err != nil {
		return 0, err
	}
	attr := &syscall.ProcAttr{
		Dir: wire.Work, Env: c.Env, Sys: &syscall.SysProcAttr{Setsid: true},
		Files: []uintptr{stdio[0].Fd(), stdio[1].Fd(), stdio[2].Fd()},
	}
	// The child inherits the score that makes it the kernel's first choice when memory runs out.
	own, err := os.ReadFile("/proc/self/oom_score_adj")
	must(err)
	r.setScore([]byte("1000"))
	defer r.setScore(own)
	done := make(chan struct{})
	r.forker <- func() {
		pid, err = syscall.ForkExec(path, c.Args, attr)
		close(done)
	}
	<-done
	return pid, err
}

func (r *runner) setScore(score []byte) {
	_, err := r.score.Write(score)
	must(err)
}

// await reaps every process, and returns the exit code of pid once none is left.
func (r *runner) await(pid int, host *wire.Stream) (exit int) {
	r.setCurrent(host)
	defer r.setCurrent(nil)
	go func() {
		_, _ = io.Copy(io.Discard, host)
		r.killAll(host)
	}()
	for {
		var status syscall.WaitStatus
		ended, err := syscall.Wait4(-1, &status, syscall.WALL, nil)
		if errors.Is(err, syscall.ECHILD) {
			return exit
		}
		if ended == pid {
			if exit = status.ExitStatus(); status.Signaled() {
				exit = 128 + int(status.Signal())
			}
			r.killAll(host)
		}
	}
}

func (r *runner) setCurrent(host *wire.Stream) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current = host
}

// killAll kills every other process, unless the command that host asked for is over.
func (r *runner) killAll(host *wire.Stream) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.current == host {
		_ = syscall.Kill(-1, syscall.SIGKILL) // fails only if there is none
	}
}

// pump feeds a command and sends its output to the host, until every process has let go of the pipes.
func pump(stdin []byte, pipes [3]*os.File, host io.Writer) (wait func()) {
	var all sync.WaitGroup
	var sending sync.Mutex
	all.Go(func() {
		_, _ = pipes[0].Write(stdin) // a command need not read it
		_ = pipes[0].Close()
	})
	for i, pipe := range pipes[1:] {
		all.Go(func() {
			buf := make([]byte, 32<<10)
			for n, err := pipe.Read(buf); err == nil; n, err = pipe.Read(buf) {
				reply := wire.Reply{Stdout: buf[:n]}
				if i == 1 {
					reply = wire.Reply{Stderr: buf[:n]}
				}
				sending.Lock()
				_ = wire.Send(host, reply) // if the host has left, the command is being killed
				sending.Unlock()
			}
			_ = pipe.Close()
		})
	}
	return all.Wait
}

// lookPath searches the command's PATH, where exec.LookPath would search the relay's.
func lookPath(name string, env []string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, variable := range env {
		if dirs, ok := strings.CutPrefix(variable, "PATH="); ok {
			for _, dir := range filepath.SplitList(dirs) {
				if path, err := exec.LookPath(dir + "/" + name); err == nil {
					return path, nil
				}
			}
		}
	}
	return "", errors.New("command not found")
}

// memoryKills counts the processes that the kernel has killed for memory, under either version of cgroups.
func memoryKills() (int, error) {
	for _, path := range []string{"/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control"} {
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if count, ok := strings.CutPrefix(line, "oom_kill "); ok {
				return strconv.Atoi(strings.TrimSpace(count))
			}
		}
	}
	return 0, errors.New("the container's cgroup does not show out-of-memory kills")
}
