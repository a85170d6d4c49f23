package runs

import (
	"errors"
	"fmt"
	"os"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"vera/internal/casefile"
)

// Shelf reads a run's cases as they are needed, and holds only the latest: a case's episodes mostly come together.
// It is safe for concurrent use.
type Shelf struct {
	// Served holds the cases that have servers of the user's, by hash.
	Served map[string]*casefile.Case

	mu     sync.Mutex // for Served, while it is filled
	path   string
	places map[string]span
	latest *lru.Cache[string, func() (*casefile.Case, error)]
}

func newShelf(r *Run) *Shelf {
	latest, _ := lru.New[string, func() (*casefile.Case, error)](8) // only a size below 1 is refused
	return &Shelf{Served: map[string]*casefile.Case{}, path: r.path(casesFile), places: map[string]span{}, latest: latest}
}

// Shelf checks that the run has all its cases.
func (r *Run) Shelf() (s *Shelf, err error) {
	s = newShelf(r)
	s.places, err = load(r, func(files casefile.Files, at span) (span, error) { return at, s.noteServers(files) })
	return s, err
}

// Shelf need not read the cases that the writer has just stored.
func (w *Writer) Shelf() (*Shelf, error) {
	if w.shelf != nil {
		return w.shelf, nil
	}
	return w.Run.Shelf()
}

func (s *Shelf) noteServers(files casefile.Files) error {
	if !files.NamesServers() {
		return nil
	}
	c, err := files.Parse()
	if err == nil && len(c.State.Servers) > 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.Served[c.Hash] = c
	}
	return err
}

// Case returns the one with that hash.
func (s *Shelf) Case(hash string) (*casefile.Case, error) {
	if c := s.Served[hash]; c != nil {
		return c, nil
	}
	read, known := s.latest.Get(hash)
	if !known {
		read = sync.OnceValues(func() (*casefile.Case, error) {
			files, err := s.Files(hash)
			if err != nil {
				return nil, err
			}
			c, err := files.Parse()
			if err != nil {
				return nil, unreadable(s.path, err)
			}
			return c, nil
		})
		if other, known, _ := s.latest.PeekOrAdd(hash, read); known {
			read = other
		}
	}
	return read()
}

// Files returns its files.
func (s *Shelf) Files(hash string) (files casefile.Files, err error) {
	at, found := s.places[hash]
	if !found {
		return files, damaged(s.path, fmt.Errorf("it lacks the case of an episode, with the hash %.16q", hash))
	}
	f, err := os.Open(s.path)
	if err != nil {
		return files, err
	}
	data := make([]byte, at.length)
	_, err = f.ReadAt(data, at.start)
	if files, err = decodeFiles(data), errors.Join(err, f.Close()); err != nil || files.Hash() != hash {
		return files, damaged(s.path, errors.Join(errors.New("it changed while it was read"), err))
	}
	return files, nil
}
