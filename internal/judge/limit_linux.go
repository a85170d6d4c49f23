//go:build !race

package judge

import "syscall"

// limitAllocation makes the kernel refuse one huge allocation, which the watchdog would see only once it is made.
func limitAllocation() {
	const limit = 3 * mostMemory                                                        // the runtime's own reservations count too
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}) // a lower limit may be in force
}
