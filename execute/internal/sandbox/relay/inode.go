//go:build linux

package main

import (
	"errors"
	"fmt"
	"hash/maphash"
	"syscall"

	"vera/execute/internal/sandbox/wire"
)

// inode is a file or folder that the relay holds open for as long as it has a name. So it can be read whatever its
// name and mode have become, its number is not used again, and the relay's closing it is never taken for a read.
type inode struct {
	fd     int
	number uint64
	names  []*node
}

// path leads to the inode through no link that a command could change.
func (i *inode) path() string { return fmt.Sprintf("/proc/self/fd/%d", i.fd) }

func (i *inode) stat() (st syscall.Stat_t) {
	must(syscall.Fstat(i.fd, &st))
	return st
}

// forced runs try and, if it is denied, again with the owner's rights to paths given back for the moment.
func forced(try func() error, paths ...string) error {
	err := try()
	if !errors.Is(err, syscall.EACCES) {
		return err
	}
	for _, path := range paths {
		defer grant(path)()
	}
	return try()
}

// grant gives the owner every right to a folder, or the right to read a file. A failure shows in what is tried next.
func grant(path string) (undo func()) {
	var st syscall.Stat_t
	if syscall.Stat(path, &st) != nil {
		return func() {}
	}
	needed := uint32(0o400)
	if isDir(st) {
		needed = 0o700
	}
	if st.Mode&needed == needed {
		return func() {}
	}
	_ = syscall.Chmod(path, st.Mode&0o7777|needed)
	return func() { _ = syscall.Chmod(path, st.Mode&0o7777) }
}

func isDir(st syscall.Stat_t) bool  { return st.Mode&syscall.S_IFMT == syscall.S_IFDIR }
func isFile(st syscall.Stat_t) bool { return st.Mode&syscall.S_IFMT == syscall.S_IFREG }

// reader reads files through a mapping, which inotify does not report. The kernel copies from the mapping into a
// pipe, so a file that shrinks meanwhile gives an error where a copy of our own would give SIGBUS.
type reader struct {
	pipe [2]int
	seed maphash.Seed
	buf  [64 << 10]byte
}

func newReader() (*reader, error) {
	r := &reader{seed: maphash.MakeSeed()}
	return r, syscall.Pipe2(r.pipe[:], syscall.O_CLOEXEC|syscall.O_NONBLOCK)
}

// snapshot is the start of a file, and a hash of all of it.
type snapshot struct {
	content []byte
	cut     bool
	hash    uint64
}

func (r *reader) read(file *inode) snapshot {
	for tries := 1; ; tries++ {
		// A file that keeps shrinking is being written, and will be read again.
		if s, whole := r.try(file); whole || tries == 3 {
			s.cut = s.cut || !whole
			return s
		}
	}
}

func (r *reader) try(file *inode) (s snapshot, whole bool) {
	const seekData, seekHole, span = 3, 4, 4 << 20
	size := file.stat().Size
	s = snapshot{content: make([]byte, min(size, wire.MaxContent)), cut: size > wire.MaxContent}
	var hash maphash.Hash
	hash.SetSeed(r.seed)
	maphash.WriteComparable(&hash, size)
	whole = true
	// Holes are skipped: they can be of any size, and mapping one would fill it.
	for at := int64(0); at < size && whole; {
		start, err := syscall.Seek(file.fd, at, seekData)
		if err != nil {
			whole = file.stat().Size >= size
			break
		}
		end, err := syscall.Seek(file.fd, start, seekHole)
		if at = min(end, start+span, size); err != nil || at <= start {
			whole = false
			break
		}
		maphash.WriteComparable(&hash, start)
		whole = r.copy(file, start, at, func(offset int64, chunk []byte) {
			_, _ = hash.Write(chunk)
			copy(s.content[min(offset, int64(len(s.content))):], chunk)
		})
	}
	s.hash = hash.Sum64()
	return s, whole && file.stat().Size >= size
}

func (r *reader) copy(file *inode, start, end int64, take func(offset int64, chunk []byte)) bool {
	base := start &^ int64(syscall.Getpagesize()-1)
	mapped, err := syscall.Mmap(file.fd, base, int(end-base), syscall.PROT_READ, syscall.MAP_SHARED)
	must(err)
	defer func() { must(syscall.Munmap(mapped)) }()
	for at := start; at < end; {
		n, err := syscall.Write(r.pipe[1], mapped[at-base:min(end, at+int64(len(r.buf)))-base])
		if errors.Is(err, syscall.EFAULT) {
			return false
		}
		must(err)
		n, err = syscall.Read(r.pipe[0], r.buf[:n])
		must(err)
		take(at, r.buf[:n])
		at += int64(n)
	}
	return true
}
