//go:build linux

package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"
	"unsafe"

	"vera/execute/internal/sandbox/wire"
)

// protect puts the relay out of reach of the commands, which run as the same user. It returns the relay's
// oom_score_adj, which can no longer be opened afterwards.
func protect() (*os.File, error) {
	score, err := os.OpenFile("/proc/self/oom_score_adj", os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	// This forbids tracing, and closes /proc/1/fd and /proc/1/mem.
	if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_DUMPABLE, 0, 0); errno != 0 {
		return nil, fmt.Errorf("prctl: %w", errno)
	}
	// The kernel drops a signal to a container's first process unless it has a handler, and Go installs one for each.
	// SIGURG only preempts goroutines.
	for signal := syscall.Signal(1); signal <= 64; signal++ {
		if signal == syscall.SIGKILL || signal == syscall.SIGSTOP || signal == syscall.SIGURG {
			continue
		}
		var byDefault [4]uint64
		_, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
		if errno != 0 {
			return nil, fmt.Errorf("sigaction %d: %w", signal, errno)
		}
	}
	runtime.GOMAXPROCS(1)
	debug.SetMemoryLimit(32 << 20)
	reserveThreads(wire.Threads - 4)
	return score, nil
}

// reserveThreads leaves n idle threads with the runtime, which dies if it needs a new one while a command has used
// up the container's processes.
func reserveThreads(n int) {
	var all sync.WaitGroup
	all.Add(n)
	for range n {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			all.Done()
			all.Wait()
		}()
	}
	all.Wait()
}
