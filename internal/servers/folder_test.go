package servers

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func ownFolder(t *testing.T) tempFolder {
	t.Helper()
	t.Setenv("TMPDIR", t.TempDir())
	return nextFolder(t)
}

func nextFolder(t *testing.T) tempFolder {
	t.Helper()
	folder, err := newTempFolder()
	if err == nil {
		err = os.WriteFile(filepath.Join(folder.path, "data"), nil, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestOnlyTheFolderOfAKilledRunIsSwept(t *testing.T) {
	inUse, killed, lockless, replaced := ownFolder(t), nextFolder(t), nextFolder(t), nextFolder(t)
	defer inUse.remove()
	killed.unlock() // as the system does when a process ends
	lockless.release()
	elsewhere := filepath.Join(t.TempDir(), "kept")
	if err := errors.Join(os.Rename(replaced.path, elsewhere), os.Symlink(elsewhere, replaced.path)); err != nil {
		t.Fatal(err)
	}
	replaced.unlock()

	later := nextFolder(t)
	later.remove()
	for _, path := range []string{inUse.path, lockless.path, elsewhere} {
		if !exists(filepath.Join(path, "data")) {
			t.Errorf("%s was swept", path)
		}
	}
	for _, path := range []string{killed.path, later.path} {
		if exists(path) || exists(path+lockEnding) {
			t.Errorf("%s or its lock is left", path)
		}
	}
}
