// Package disk writes files so that a crash leaves the old content or the new, never a mix. It also has their locks, and
// what all of Vera's formats share.
package disk

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Replace puts content at path in one step, and has it on the disk when it returns.
func Replace(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write is Replace for content that is too large to hold.
func Write(path string, write func(io.Writer) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*"+temporarySuffix)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(f, 1<<16)
	if err = write(w); err == nil {
		err = w.Flush()
	}
	if err = errors.Join(err, f.Chmod(0o644), f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}

const temporarySuffix = ".vera-tmp"

// Temporary reports whether a file is one that Write was at. After a kill it stays, and nothing reads it.
func Temporary(name string) bool { return strings.HasSuffix(name, temporarySuffix) }
