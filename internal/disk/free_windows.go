package disk

import "golang.org/x/sys/windows"

// Free returns the bytes that a user may still write in dir, or false if its file system does not tell.
func Free(dir string) (bytes int64, known bool) {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return 0, false
	}
	return int64(free), true
}
