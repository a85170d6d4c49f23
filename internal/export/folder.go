package export

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vera/internal/disk"
	"vera/internal/problem"
)

// An export is written in draftName/filesName, and moved up once it is whole. movingName lists what is being moved, so that
// the next export can tell the files of one that was killed from the user's. It lies beside the draft, to be removed last and in one step.
const (
	draftName  = ".unfinished"
	filesName  = "files"
	movingName = ".unfinished-list"
	lockName   = "lock"
)

const folderCure = "give --out a new or empty folder that you can write to"

// WriteFolder fills a new or empty folder, or one that holds only an export that was cut off.
func (j *Job) WriteFolder(ctx context.Context, f Format, dir string) error {
	_, err := os.Stat(dir)
	made, draft := errors.Is(err, fs.ErrNotExist), filepath.Join(dir, draftName)
	if _, err := leftovers(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(draft, 0o755); err != nil {
		return problem.Failed("cannot write %s: %w", dir, err).Cure(folderCure)
	}
	unlock, err := disk.Lock(filepath.Join(draft, lockName), "the export in "+dir)
	if err != nil {
		return err
	}
	err = j.fill(ctx, f, dir)
	if _, stuck := os.Stat(filepath.Join(dir, movingName)); err != nil && stuck == nil {
		unlock()
		return err
	}
	err = errors.Join(err, os.RemoveAll(filepath.Join(draft, filesName)))
	unlock()
	if err = errors.Join(err, os.RemoveAll(draft)); err == nil {
		return os.Remove(filepath.Join(dir, movingName))
	} else if made {
		_ = os.Remove(dir) // it stays if anything is in it
	}
	return err
}

// leftovers lists what an export that was cut off has put in dir, and fails if anything else is there.
func leftovers(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	listed, _ := os.ReadFile(filepath.Join(dir, movingName))
	moving := strings.Split(string(listed), "\n")
	slices.Sort(moving)
	foreign := err != nil && !errors.Is(err, fs.ErrNotExist)
	for _, e := range entries {
		if _, ours := slices.BinarySearch(moving, e.Name()); ours {
			names = append(names, e.Name())
		} else if e.Name() != draftName && e.Name() != movingName {
			foreign = true
		}
	}
	inDraft, _ := os.ReadDir(filepath.Join(dir, draftName))
	if foreign || slices.ContainsFunc(inDraft, func(e fs.DirEntry) bool {
		return e.Name() != filesName && e.Name() != lockName
	}) {
		return nil, problem.Usage("%s is there already, and is not an empty folder", dir).Cure(folderCure)
	}
	return names, nil
}

func (j *Job) fill(ctx context.Context, f Format, dir string) error {
	stale, err := leftovers(dir) // again, now that no other export can change it
	for _, name := range append(stale, filepath.Join(draftName, filesName), movingName) {
		if err == nil {
			err = os.RemoveAll(filepath.Join(dir, name))
		}
	}
	files := filepath.Join(dir, draftName, filesName)
	if err == nil {
		err = os.Mkdir(files, 0o755)
	}
	if err == nil {
		err = f.Folder(j, ctx, files)
	}
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(files)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if err == nil {
		err = disk.Replace(filepath.Join(files, movingName), []byte(strings.Join(names, "\n")))
	}
	names = slices.Insert(names, 0, movingName)
	for i := 0; i < len(names) && err == nil; i++ {
		err = os.Rename(filepath.Join(files, names[i]), filepath.Join(dir, names[i]))
	}
	return err
}
