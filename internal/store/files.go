package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"

	"vera/internal/disk"
)

// pidFile is there while a writer has the store, and after it was killed.
const pidFile = "LOCK"

// hold keeps writers out until release. Badger locks the folder itself, except on Windows, where its file goes with the process.
func hold(workspace string) (release func(), err error) {
	release, held := disk.Share(Dir(workspace))
	if _, err := os.Stat(filepath.Join(Dir(workspace), pidFile)); held || runtime.GOOS == "windows" && err == nil {
		release()
		return nil, lockedError(workspace)
	}
	return release, nil
}

// inspect finds the damage that Badger would make worse: it deletes the tables that its manifest does not list, and
// panics at one that is cut short. It also reports whether the last writer was cut off.
func inspect(dir string) (cutOff bool, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return false, err
	}
	var tables []uint64
	logged := false // a table can be on its way in or out only while there is a log
	for _, e := range entries {
		if id, is := table.ParseFileID(e.Name()); is {
			tables = append(tables, id)
		}
		logged = logged || strings.HasSuffix(e.Name(), ".mem")
		cutOff = cutOff || logged || e.Name() == pidFile
	}
	manifest, err := readManifest(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && tables == nil:
		return cutOff, nil
	case errors.Is(err, fs.ErrPermission):
		return false, err
	case err != nil:
		return false, damaged(dir, fmt.Errorf("%s: %w", badger.ManifestFilename, err))
	}
	for _, id := range tables {
		if _, listed := manifest.Tables[id]; !listed && !logged {
			return false, damaged(dir, fmt.Errorf("%s does not list %s", badger.ManifestFilename, table.IDToFilename(id)))
		}
	}
	for id := range manifest.Tables {
		if err := checkFooter(table.NewFilename(id, dir)); errors.Is(err, fs.ErrPermission) {
			return false, err
		} else if err != nil {
			return false, damaged(dir, err)
		}
	}
	return cutOff, nil
}

func readManifest(dir string) (badger.Manifest, error) {
	f, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if err != nil {
		return badger.Manifest{}, errors.Unwrap(err)
	}
	manifest, _, err := badger.ReplayManifestFile(f, 0, badger.Options{})
	return manifest, errors.Join(err, f.Close())
}

// checkFooter follows the lengths of a table's checksum and index, each of which stands after what it measures.
func checkFooter(path string) (err error) {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	end := info.Size()
	for range 2 {
		var field [4]byte
		_, err := f.ReadAt(field[:], end-4)
		length := int64(binary.BigEndian.Uint32(field[:]))
		if end -= 4 + length; err != nil || length == 0 || end <= 0 {
			return fmt.Errorf("%s is cut off or overwritten", filepath.Base(path))
		}
	}
	return nil
}

// verify reads every block of every table. Without it, a scan that meets a damaged one just ends early.
func (s *Store) verify() (err error) {
	if s.db == nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil { // Badger trusts a block's lengths before it checks its sum
			err = s.Damaged(fmt.Errorf("a table cannot be read: %v", cause))
		}
	}()
	if err := s.db.VerifyChecksum(); err != nil {
		return s.Damaged(firstLine(err))
	}
	return nil
}

// firstLine drops the stack that Badger puts in its errors.
func firstLine(err error) error {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return errors.New(line)
}
