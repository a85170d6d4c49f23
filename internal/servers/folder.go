package servers

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"vera/internal/disk"
)

// tempFolder is an instance's. Beside it lies a lock that its process holds, so that a later run can tell the folder of one that
// was killed from a folder in use. The lock is taken before the folder is made, and is outside it, where no agent sees it.
type tempFolder struct {
	path   string
	unlock func()
}

const lockEnding = ".lock"

// folderPrefix keeps users and machines apart, since a lock on a shared disk may hold on one machine only.
func folderPrefix() string {
	host, _ := os.Hostname()
	return "vera-server-" + disk.Hash(fmt.Appendf(nil, "%d %s", os.Getuid(), host))[:8] + "-"
}

func newTempFolder() (tempFolder, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err != nil {
		return tempFolder{}, err
	}
	sweep(temp)
	t := tempFolder{path: filepath.Join(temp, folderPrefix()+strings.ToLower(rand.Text()[:10]))}
	if t.unlock, err = disk.Lock(t.path+lockEnding, t.path); err != nil {
		return tempFolder{}, err
	}
	if err := os.Mkdir(t.path, 0o700); err != nil {
		t.release()
		return tempFolder{}, err
	}
	return t, nil
}

// remove leaves the lock's file if some of the folder stays, so that a later run tries again.
func (t tempFolder) remove() {
	if os.RemoveAll(t.path) == nil {
		t.release()
	} else {
		t.unlock()
	}
}

// release unlocks first, since Windows removes no file that is open.
func (t tempFolder) release() {
	t.unlock()
	_ = os.Remove(t.path + lockEnding)
}

// sweep removes the folders whose lock is there and free. Whatever it is not sure of stays.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp) // what cannot be listed is left
	prefix := folderPrefix()
	for _, e := range entries {
		if !e.IsDir() || !strings.HasPrefix(e.Name(), prefix) {
			continue
		}
		path := filepath.Join(temp, e.Name())
		if lock, err := os.Lstat(path + lockEnding); err != nil || !lock.Mode().IsRegular() {
			continue
		}
		if unlock, err := disk.Lock(path+lockEnding, path); err == nil {
			tempFolder{path, unlock}.remove()
		}
	}
}
