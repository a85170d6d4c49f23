package problem

import (
	"errors"
	"runtime"
	"syscall"
)

const fullCure = "free some space on that disk, and give the same command again; finished work is kept"

// DiskFull reports whether err is due to a disk, or a quota, with no room left.
func DiskFull(err error) bool {
	const windowsHandleDiskFull, windowsDiskFull = syscall.Errno(39), syscall.Errno(112)
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsHandleDiskFull) || errors.Is(err, windowsDiskFull))
}
