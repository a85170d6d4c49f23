package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"vera/execute/internal/sandbox"
)

// The files of a command are sent to every container and count against its memory.
const (
	mostFiles = 1000
	mostBytes = 32 << 20
)

var errTooMuch = fmt.Errorf("that makes more than %d files or %d MiB", mostFiles, mostBytes>>20)

// copy adds a file or folder of dir to the command's files. No path or link can lead out of dir.
func (r *commandReader) copy(dir, name string, line int) error {
	clean := path.Clean(name)
	if !filepath.IsLocal(name) || clean == "." {
		return r.fault(line, "%q does not name something beside the command file", name).Cure("move it there and give its relative path")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	err = fs.WalkDir(root.FS(), clean, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return r.copyFile(root, name)
	})
	if err == nil {
		return nil
	}
	cure := "list plain files and folders that lie beside the command file"
	if errors.Is(err, errTooMuch) {
		cure = "put a larger program into an image and name that under image"
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		name, err = failed.Path, failed.Err
	}
	return r.fault(line, "cannot copy %s: %v", name, err).Cure("%s", cure)
}

func (r *commandReader) copyFile(root *os.Root, name string) error {
	if slices.ContainsFunc(r.files, func(f sandbox.File) bool { return f.Path == inHome(name) }) {
		return nil
	}
	info, err := root.Stat(name)
	if err != nil {
		return err
	}
	size := info.Size()
	for _, f := range r.files {
		size += int64(len(f.Content))
	}
	switch {
	case name == mcpFile:
		return errors.New("vera writes a file of that name")
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", name)
	case len(r.files) == mostFiles || size > mostBytes:
		return errTooMuch
	}
	content, err := root.ReadFile(name)
	executable := info.Mode()&0o111 != 0 || runtime.GOOS == "windows" // which keeps no such bit
	r.files = append(r.files, sandbox.File{Path: inHome(name), Content: content, Executable: executable})
	return err
}
