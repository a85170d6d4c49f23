//go:build linux

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// abi has the numbers that package syscall lacks, or does not have on every architecture.
type abi struct{ audit, seccomp, connect, sendto uint32 }

var abis = map[string]abi{
	"amd64": {audit: 0xc000003e, seccomp: 317, connect: 42, sendto: 44},
	"arm64": {audit: 0xc00000b7, seccomp: 277, connect: 203, sendto: 206},
}

// From linux/seccomp.h.
const (
	setModeFilter = 1
	newListener   = 1 << 3
	retAllow      = 0x7fff0000
	retNotify     = 0x7fc00000
	retErrno      = 0x00050000
	ioctlReceive  = 0xc0502100
	ioctlSend     = 0xc0182101
	flagContinue  = 1
)

type notification struct {
	id         uint64
	pid, flags uint32
	call, arch uint32
	pointer    uint64
	args       [6]uint64
}

type response struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

// filterThread makes the children of this thread pause at each connect or addressed sendto until dialed has seen
// the address, and keeps them from lowering the relay's resource limits. The filter only watches the network: there
// is none to guard. Where the kernel has no such filters, the count of unrouted packets is all that is left.
func filterThread(dialed func(netip.AddrPort)) {
	abi, ok := abis[runtime.GOARCH]
	if !ok || !kernelCanContinue() {
		return
	}
	const load, equal, ret = 0x20, 0x15, 0x06
	const call, arch, args = 0, 4, 16 // offsets in seccomp_data; a jump counts the instructions that it skips
	program := []syscall.SockFilter{
		0:  {Code: load, K: arch},
		1:  {Code: equal, K: abi.audit, Jf: 14},
		2:  {Code: load, K: call},
		3:  {Code: equal, K: abi.connect, Jt: 11},
		4:  {Code: equal, K: abi.sendto, Jf: 2},
		5:  {Code: load, K: args + 5*8}, // the length of the address
		6:  {Code: equal, K: 0, Jt: 9, Jf: 8},
		7:  {Code: equal, K: syscall.SYS_PRLIMIT64, Jf: 8},
		8:  {Code: load, K: args}, // the process, where 0 is the caller
		9:  {Code: equal, K: 0, Jt: 6},
		10: {Code: load, K: args + 2*8}, // the new limit, in two halves
		11: {Code: equal, K: 0, Jf: 2},
		12: {Code: load, K: args + 2*8 + 4},
		13: {Code: equal, K: 0, Jt: 2},
		14: {Code: ret, K: retErrno | uint32(syscall.EPERM)},
		15: {Code: ret, K: retNotify},
		16: {Code: ret, K: retAllow},
	}
	header := syscall.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	listener, _, errno := syscall.Syscall(uintptr(abi.seccomp), setModeFilter, newListener, uintptr(unsafe.Pointer(&header)))
	if errno == 0 {
		go listen(listener, abi, dialed)
	}
}

// kernelCanContinue says whether a paused call can be let through, which came with Linux 5.5.
func kernelCanContinue() bool {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	var major, minor int
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 5
}

func listen(listener uintptr, abi abi, dialed func(netip.AddrPort)) {
	for {
		var n notification
		if err := ioctl(listener, ioctlReceive, unsafe.Pointer(&n)); err != nil {
			if !errors.Is(err, syscall.ENOENT) { // the caller was interrupted or killed
				must(fmt.Errorf("seccomp: %w", err))
			}
			continue
		}
		address := n.args[1]
		if n.call == abi.sendto {
			address = n.args[4]
		}
		if to, ok := readAddress(n.pid, address); ok {
			dialed(to)
		}
		_ = ioctl(listener, ioctlSend, unsafe.Pointer(&response{id: n.id, flags: flagContinue})) // as above
	}
}

func ioctl(fd, request uintptr, arg unsafe.Pointer) error {
	for {
		if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, fd, request, uintptr(arg)); errno == 0 {
			return nil
		} else if errno != syscall.EINTR {
			return errno
		}
	}
}

// readAddress reads an internet socket address from a process, unless that has made itself untraceable.
func readAddress(pid uint32, at uint64) (netip.AddrPort, bool) {
	memory, err := syscall.Open(fmt.Sprintf("/proc/%d/mem", pid), syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return netip.AddrPort{}, false
	}
	var raw [24]byte
	n, _ := syscall.Pread(memory, raw[:], int64(at))
	_ = syscall.Close(memory)
	port := binary.BigEndian.Uint16(raw[2:])
	switch family := binary.NativeEndian.Uint16(raw[:]); {
	case family == syscall.AF_INET && n >= 8:
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(raw[4:8])), port), true
	case family == syscall.AF_INET6 && n == len(raw):
		return netip.AddrPortFrom(netip.AddrFrom16([16]byte(raw[8:])).Unmap(), port), true
	}
	return netip.AddrPort{}, false
}
