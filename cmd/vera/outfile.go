package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
)

// writeFile has write fill the file that a flag names, in one step, or standard output for "" and "-".
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		w := bufio.NewWriter(a.stdout)
		return cmp.Or(write(w), w.Flush())
	}
	if err := checkTarget(&path); err != nil {
		return err
	}
	err := disk.Write(path, write)
	if _, cure := problem.Explain(err); cure == "" && errors.As(err, new(*fs.PathError)) {
		return problem.Failed("cannot write %s: %w", path, err).Cure(writable)
	}
	return err
}

// saveLines writes one JSON object a line, unless there is no file or nothing to write.
func saveLines[T any](a *app, path string, items []T) error {
	if path == "" || len(items) == 0 {
		return nil
	}
	return a.writeFile(path, func(w io.Writer) (err error) {
		for i := 0; i < len(items) && err == nil; i++ {
			line, _ := disk.JSON(items[i]) // strings and numbers
			_, err = fmt.Fprintln(w, display.JSON(line))
		}
		return err
	})
}

const writable = "name a file in a folder that you can write to"

// checkTarget makes the file's folder, and follows a link. It refuses a device or a folder, which writing would replace.
func checkTarget(path *string) error {
	info, err := os.Stat(*path)
	target := *path
	switch {
	case err == nil && !info.Mode().IsRegular():
		return problem.Usage("%s is not a plain file", *path).Cure(writable + ", or - for standard output")
	case err == nil:
		target, err = filepath.EvalSymlinks(*path)
	default:
		err = os.MkdirAll(filepath.Dir(*path), 0o755)
	}
	if err != nil {
		return problem.Failed("cannot write %s: %w", *path, err).Cure(writable)
	}
	*path = target
	return nil
}
