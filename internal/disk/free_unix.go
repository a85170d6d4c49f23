//go:build linux || darwin || freebsd

package disk

import "syscall"

// Free returns the bytes that a user may still write in dir, or false if its file system does not tell.
func Free(dir string) (bytes int64, known bool) {
	var s syscall.Statfs_t
	if syscall.Statfs(dir, &s) != nil || s.Blocks == 0 {
		return 0, false
	}
	return int64(s.Bavail) * int64(s.Bsize), true //nolint:unconvert // the types differ by system
}
