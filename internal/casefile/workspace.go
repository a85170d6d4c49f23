package casefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vera/internal/disk"
	"vera/internal/problem"
)

const lockFile = "cases.lock"

// Lock keeps every other command from changing the workspace's cases. A workspace that does not exist needs none.
func Lock(workspace string) (unlock func(), err error) {
	unlock, err = disk.Lock(filepath.Join(workspace, lockFile), "the workspace "+workspace)
	if errors.Is(err, fs.ErrNotExist) {
		return unlock, nil
	}
	return unlock, err
}

// Locked reports whether a command is changing the cases now.
func Locked(workspace string) bool { return disk.Held(filepath.Join(workspace, lockFile)) }

// Dir is the folder of a workspace's case.
func Dir(workspace, id string) string { return filepath.Join(workspace, "cases", id) }

// Present lists the ids of the case folders in a workspace, sorted.
func Present(workspace string) ([]string, error) { return Folders(Dir(workspace, "")) }

// Folders lists the names of the folders in dir that are not hidden, sorted.
func Folders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var ids []string
	for _, e := range entries {
		if !e.Type().IsRegular() && !strings.HasPrefix(e.Name(), ".") {
			ids = append(ids, e.Name())
		}
	}
	return ids, err
}

// Select returns the ids that were asked for, sorted, or every id if none was. It fails on an unknown id, and
// if there are no cases.
func Select(workspace string, asked ...string) ([]string, error) {
	ids, err := Present(workspace)
	switch {
	case err != nil:
		return nil, err
	case len(ids) == 0:
		return nil, problem.Failed("the workspace %s has no cases yet", workspace).
			Cure("run `vera compile`, or `vera run` for every stage")
	case len(asked) == 0:
		return ids, nil
	}
	for _, id := range asked {
		if _, found := slices.BinarySearch(ids, id); !found {
			return nil, problem.Usage("there is no case %q in %s", id, workspace).
				Cure("%ssee `vera cases list`", problem.DidYouMean(id, ids))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(asked))), nil
}

// Load reads a workspace's case by its id.
func Load(workspace, id string) (*Case, error) {
	c, err := Read(Dir(workspace, id))
	if err == nil && c.ID != id {
		return nil, problem.Failed("the folder %s holds the case %s", Dir(workspace, id), c.ID).
			Cure("give the folder and the id in its %s the same name, or move it out of the workspace", SpecFile)
	}
	return c, err
}
