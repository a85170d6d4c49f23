//go:build !race

package judge

import (
	"fmt"
	"os"
	"syscall"
)

// limitAllocation makes the kernel refuse one huge allocation, which the watchdog would see only once it is made.
// The limit is on top of the address space that the runtime has reserved already.
func limitAllocation() {
	status, _ := os.ReadFile("/proc/self/statm")
	var pages uint64
	if _, err := fmt.Sscan(string(status), &pages); err != nil {
		return
	}
	limit := pages*uint64(os.Getpagesize()) + 4*mostMemory
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}) // a lower limit may be in force
}
