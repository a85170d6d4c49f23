//go:build !linux || race

package judge

// limitAllocation leaves memory to the watchdog.
func limitAllocation() {}
