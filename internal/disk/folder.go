package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNotEmpty is why Fill refuses a folder.
var ErrNotEmpty = errors.New("it is not an empty folder")

// While Fill is at work, a folder has a draft and a lock. Once the draft is complete, it lists what is moved out of it.
const (
	draftName = ".unfinished"
	lockName  = ".unfinished.lock"
	listName  = ".names"
)

// Fill has write fill a new or empty folder, whose content is hidden until all of it is done. It starts over in a folder
// that it was cut off in. The folder itself is not replaced, since it may be a mount point or the working folder.
func Fill(dir string, write func(draft string) error) (err error) {
	info, err := os.Stat(dir)
	made := errors.Is(err, fs.ErrNotExist)
	lock := filepath.Join(dir, lockName)
	if _, absent := os.Stat(lock); err == nil && (!info.IsDir() || absent != nil && len(names(dir)) > 0) {
		return ErrNotEmpty
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	unlock, err := Lock(lock, "the folder "+dir)
	if err != nil {
		return err
	}
	if err = takeBack(dir); err == nil {
		if err = fill(dir, write); err != nil {
			err = errors.Join(err, takeBack(dir))
		}
	}
	// Windows removes no open file, and elsewhere a lock that is let go first could be taken by another process.
	removed := os.Remove(lock) == nil
	if unlock(); !removed {
		_ = os.Remove(lock)
	}
	if err != nil && made {
		_ = os.Remove(dir) // it stays if anything is in it
	}
	return err
}

func fill(dir string, write func(draft string) error) error {
	draft := filepath.Join(dir, draftName)
	if err := os.Mkdir(draft, 0o755); err != nil {
		return err
	}
	if err := write(draft); err != nil {
		return err
	}
	written := names(draft)
	if err := os.WriteFile(filepath.Join(draft, listName), []byte(strings.Join(written, "\n")), 0o644); err != nil {
		return err
	}
	for _, name := range written {
		if err := os.Rename(filepath.Join(draft, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return os.RemoveAll(draft)
}

// takeBack removes what an unfinished fill wrote. It removes nothing if there is anything else.
func takeBack(dir string) error {
	draft := filepath.Join(dir, draftName)
	list, _ := os.ReadFile(filepath.Join(draft, listName)) // without it nothing was moved
	moved := map[string]bool{}
	for name := range strings.SplitSeq(string(list), "\n") {
		moved[name] = true
	}
	present := slices.DeleteFunc(names(dir), func(name string) bool { return name == lockName || name == draftName })
	if slices.ContainsFunc(present, func(name string) bool { return !moved[name] }) {
		_ = os.Remove(draft) // it is empty if the fill was all but done
		return ErrNotEmpty
	}
	for _, name := range append(present, draftName) {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func names(dir string) (found []string) {
	entries, _ := os.ReadDir(dir) // the write that follows fails too
	for _, e := range entries {
		found = append(found, e.Name())
	}
	return found
}
