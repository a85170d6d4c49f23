package store

import (
	"fmt"
	"syscall"
	"time"

	"vera/internal/disk"
)

// Badger writes through memory maps, in goroutines of its own. On a full disk that is a SIGBUS, which cannot be caught
// there, so nothing is handed to it unless there is room.
const (
	memTableSize = 8 << 20
	// toClose is what a memtable takes as a table. reserve leaves that much after any write.
	toClose = memTableSize + 2<<20
	reserve = 16 << 20
)

func needRoom(dir string, bytes int64) error {
	if free, known := disk.Free(dir); known && free < bytes {
		return fmt.Errorf("%w: %s needs %.1f MB free, and has %.1f", syscall.ENOSPC, dir, float64(bytes)/(1<<20), float64(free)/(1<<20))
	}
	return nil
}

// roomFor counts the bytes twice, since they go to a log and then to a table.
func (s *Store) roomFor(bytes int) error { return needRoom(s.dir, reserve+2*int64(bytes)) }

// close waits in the background if the disk is full. All that was written is in Badger's log, so the process may end meanwhile.
func (s *Store) close() error {
	full := needRoom(s.dir, toClose)
	if full == nil || s.db.Opts().ReadOnly {
		return s.db.Close()
	}
	go func() {
		for needRoom(s.dir, toClose) != nil {
			time.Sleep(100 * time.Millisecond)
		}
		_ = s.db.Close() // the next open recovers from the log
	}()
	return full
}

// compact merges Badger's small tables once there are many, if there is room for a second copy of them. Badger's own
// compactors are off, since they would not look.
func (s *Store) compact() error {
	const many = 32
	s.compacting.Lock()
	defer s.compacting.Unlock()
	levels := s.db.Levels()
	size := 0
	for _, l := range levels {
		size += int(l.Size)
	}
	if levels[0].NumTables >= many && s.roomFor(size) == nil {
		return s.db.Flatten(1)
	}
	return nil
}
