package store

import (
	"errors"
	"os"
	"runtime"

	"vera/internal/problem"
)

// Examine is View for a store that exists and must stay exactly as it is, and it first verifies every table. Recovery from a
// crash writes, so it is done on a copy.
func Examine[T any](workspace string, use func(*Store) (T, error)) (result T, err error) {
	release, err := hold(workspace)
	if err != nil {
		return result, err
	}
	defer release()
	s := &Store{dir: Dir(workspace)}
	cutOff, err := inspect(s.dir)
	if err != nil {
		return result, err
	}
	if !cutOff && runtime.GOOS != "windows" {
		s.db, _ = openDB(s.dir, true) // the copy tells why not
	}
	if s.db == nil {
		scratch, err := os.MkdirTemp("", "vera-check-")
		if err == nil {
			defer func() { _ = os.RemoveAll(scratch) }() // it is temporary either way
			err = errors.Join(os.CopyFS(scratch, os.DirFS(s.dir)), needRoom(scratch, reserve))
		}
		if err != nil {
			return result, problem.Failed("cannot copy the store, to read it as it will be after recovery: %s", err.Error()).
				Cure("set TMPDIR to a folder with room for it")
		}
		if s.db, err = openDB(scratch, false); err != nil {
			return result, s.Damaged(firstLine(err))
		}
	}
	defer func() { err = errors.Join(err, s.db.Close()) }()
	if err := s.verify(); err != nil {
		return result, err
	}
	if err := s.checkFormat(true); err != nil {
		return result, err
	}
	return use(s)
}
