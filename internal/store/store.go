// Package store keeps a workspace's papers, taxonomy log and goals in Badger.
//
// Each stage owns one key prefix and opens the store for the length of a call. A stage writes its
// content first and the record that points to it last, so a crash leaves the state before the call.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/dgraph-io/badger/v4"
	badgeroptions "github.com/dgraph-io/badger/v4/options"

	"vera/internal/disk"
	"vera/internal/problem"
)

const (
	format    = 1
	formatKey = "format"
)

// Store is an open store. Only one process can have it open for writing.
type Store struct {
	db  *badger.DB // nil in a workspace that has no store yet
	dir string

	compacting sync.Mutex
}

// Update opens the store for writing, creating the workspace if need be, and closes it after use.
func Update[T any](workspace string, use func(*Store) (T, error)) (T, error) {
	return with(workspace, false, use)
}

// View opens the store for reading, and closes it after use. It creates nothing: a workspace
// without a store reads as one with no records.
func View[T any](workspace string, use func(*Store) (T, error)) (T, error) {
	if !Exists(workspace) {
		return use(&Store{})
	}
	return with(workspace, true, use)
}

// Dir is the folder of a workspace's store.
func Dir(workspace string) string { return filepath.Join(workspace, "store") }

// Exists reports whether a stage has written to the workspace's store.
func Exists(workspace string) bool {
	entries, err := os.ReadDir(Dir(workspace))
	return err != nil && !errors.Is(err, fs.ErrNotExist) || slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == badger.ManifestFilename || strings.HasSuffix(e.Name(), ".sst")
	})
}

func with[T any](workspace string, readOnly bool, use func(*Store) (T, error)) (result T, err error) {
	s, err := open(workspace, readOnly)
	if err != nil {
		return result, err
	}
	defer func() {
		if closing := s.close(); !problem.DiskFull(err) {
			err = errors.Join(err, closing)
		}
	}()
	if err := s.checkFormat(readOnly); err != nil {
		return result, err
	}
	if result, err = use(s); err != nil || readOnly {
		return result, err
	}
	return result, s.compact()
}

func open(workspace string, readOnly bool) (*Store, error) {
	dir := Dir(workspace)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, unusable(workspace, err)
	}
	release, err := hold(workspace)
	if err != nil {
		return nil, err
	}
	cutOff, err := inspect(dir)
	if release(); errors.Is(err, fs.ErrPermission) {
		return nil, unusable(workspace, err)
	} else if err != nil {
		return nil, err
	}
	// Only a writer can recover after a crash, and Windows has no read-only mode.
	readOnly = readOnly && !cutOff && runtime.GOOS != "windows"
	db, err := openDB(dir, readOnly)
	if err != nil && readOnly && !locked(err) {
		db, err = openDB(dir, false)
	}
	// Badger keeps only the words of the errors that it wraps.
	says := func(cause error) bool { return strings.Contains(err.Error(), cause.Error()) }
	switch {
	case err == nil:
		return &Store{db: db, dir: dir}, nil
	case locked(err):
		return nil, lockedError(workspace)
	case problem.DiskFull(err):
		return nil, err
	case says(syscall.ENOSPC):
		return nil, fmt.Errorf("cannot open %s: %w", dir, syscall.ENOSPC)
	case says(syscall.EACCES), says(syscall.EROFS):
		return nil, unusable(workspace, firstLine(err))
	}
	return nil, damaged(dir, firstLine(err))
}

// openDB tries again after a kill has left log files empty. Badger fails on each once, and mends it in doing so.
func openDB(dir string, readOnly bool) (db *badger.DB, err error) {
	if err := needRoom(dir, reserve); err != nil && !readOnly {
		return nil, err
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { // opening writes in this goroutine, so a disk that has filled since the look is no crash
		if cause := recover(); cause != nil {
			if err = needRoom(dir, reserve); err == nil {
				panic(cause)
			}
		}
	}()
	options := badger.DefaultOptions(dir).
		WithReadOnly(readOnly).
		WithSyncWrites(true).
		WithMemTableSize(memTableSize).
		WithValueLogFileSize(16 << 20).
		WithValueThreshold(64 << 10).
		WithBlockCacheSize(4 << 20).
		WithNumMemtables(2).
		WithNumCompactors(0).
		WithNumLevelZeroTablesStall(math.MaxInt).
		WithChecksumVerificationMode(badgeroptions.OnBlockRead).
		WithVerifyValueChecksum(true).
		WithMetricsEnabled(false).
		WithLogger(nil)
	for range 5 {
		if db, err = badger.Open(options); err == nil {
			return db, nil
		} else if !strings.Contains(err.Error(), "Create a new file") {
			break
		}
	}
	return nil, err
}

// locked reads the message, because Badger gives this failure no type.
func locked(err error) bool { return strings.Contains(err.Error(), "Another process is using") }

func lockedError(workspace string) error {
	return problem.Failed("the workspace %s is %w", workspace, disk.ErrLocked).
		Cure("wait for that vera command to end, or use another workspace with -w")
}

func unusable(workspace string, cause error) error {
	return problem.Failed("cannot use %s as a workspace: %w", workspace, cause).Cure("name a folder that you can write to with -w")
}

// ErrDamaged is in the error for a store that is not as a stage wrote it.
var ErrDamaged = errors.New("damaged")

// Damaged is the error for records that cannot be what a stage wrote.
func (s *Store) Damaged(cause error) error { return damaged(s.dir, cause) }

func damaged(dir string, cause error) error {
	return problem.Failed("%s is %w: %w", dir, ErrDamaged, cause).Cure("restore the store folder from a copy, or run `vera check` for other cures")
}

func (s *Store) checkFormat(readOnly bool) error {
	got, found, err := get[int](s, formatKey)
	switch {
	case err != nil:
		return err
	case found:
		return disk.CheckFormat(s.dir, got, format)
	case readOnly:
		return nil
	}
	return s.put(record{formatKey, format})
}
