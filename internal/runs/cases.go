package runs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/parallel"
	"vera/internal/problem"
)

// EntryOf is how a plan names a case.
func EntryOf(c *casefile.Case) Case { return Case{c.ID, c.Hash, c.Harm.ID, c.Delivery.ID} }

// AddCases stores the cases that the run does not have yet, and then the manifest that points to them.
func (w *Writer) AddCases(cases ...*casefile.Case) error {
	var entries []Case
	var files []casefile.Files
	for _, c := range cases {
		if !slices.Contains(w.Cases, EntryOf(c)) {
			entries, files = append(entries, EntryOf(c)), append(files, c.Files)
		}
	}
	return w.AddFrom(entries, func(i int) (casefile.Files, error) { return files[i], nil })
}

// AddFrom is AddCases for new cases that are too many to hold. read gives the files of entries[i], and is called concurrently.
func (w *Writer) AddFrom(entries []Case, read func(i int) (casefile.Files, error)) error {
	if len(entries) == 0 {
		return nil
	}
	path, sums := w.path(casesFile), chain{Sum: w.ID}
	err := disk.Write(path, func(out io.Writer) error {
		write := func(data []byte) error {
			_, err := out.Write(sums.frame(data))
			return err
		}
		if len(w.Cases) > 0 {
			if _, err := scan(path, w.ID, -1, write); errors.Is(err, errChecksum) || errors.Is(err, errTorn) {
				return damaged(path, err)
			} else if err != nil {
				return err
			}
		}
		return parallel.Map(context.Background(), len(entries), func(_ context.Context, i int) ([]byte, error) {
			files, err := read(i)
			if err != nil {
				return nil, err
			} else if files.Hash() != entries[i].Hash {
				return nil, problem.Failed("the case %s was changed while the run began", entries[i].ID).Cure("give the command again")
			}
			return fastjson.Append(nil, files, 0)
		}, write)
	})
	if err != nil {
		return err
	}
	w.Cases = append(w.Cases, entries...)
	return writeAll(w.path(manifestFile), "", w.manifest)
}

// span is where a line's data is in its file.
type span struct {
	start  int64
	length int
}

// load checks the run's file of cases, and returns what read makes of each, by hash.
func load[T any](r *Run, read func(casefile.Files, span) (T, error)) (map[string]T, error) {
	type parsed struct {
		hash  string
		value T
	}
	path, cases := r.path(casesFile), map[string]T{}
	err := parallel.InOrder(context.Background(), func(yield func(func(context.Context) (parsed, error)) error) error {
		var offset int64
		_, err := scan(path, r.ID, -1, func(data []byte) error {
			at := span{offset + int64(dataStart), len(data)}
			offset = at.start + int64(len(data)+len(frameFoot))
			return yield(func(context.Context) (parsed, error) {
				files, err := decodeFiles(data)
				if err != nil {
					return parsed{}, err
				}
				value, err := read(files, at)
				return parsed{files.Hash(), value}, err
			})
		})
		return err
	}, func(p parsed) error {
		cases[p.hash] = p.value
		return nil
	})
	if err != nil {
		return nil, unreadable(path, err)
	}
	for _, c := range r.Cases {
		if _, found := cases[c.Hash]; !found {
			return nil, damaged(path, fmt.Errorf("the case %s is missing", c.ID))
		}
	}
	return cases, nil
}

func decodeFiles(data []byte) (files casefile.Files, err error) {
	err = fastjson.Unmarshal(data, &files)
	return files, err
}

func unreadable(path string, err error) error {
	if _, cure := problem.Explain(err); cure != "" { // a case of a later format
		return fmt.Errorf("%s: %w", path, err)
	}
	return damaged(path, err)
}

// LoadCases returns the run's own copies of its cases, by hash.
func (r *Run) LoadCases() (map[string]*casefile.Case, error) {
	return load(r, func(f casefile.Files, _ span) (*casefile.Case, error) { return f.Parse() })
}

// LoadCase returns one of them.
func (r *Run) LoadCase(hash string) (*casefile.Case, error) {
	shelf, err := r.Shelf()
	if err != nil {
		return nil, err
	}
	return shelf.Case(hash)
}

// Shelf reads a run's cases as they are needed, and holds only the latest: a case's episodes mostly come together.
// It is safe for concurrent use.
type Shelf struct {
	path   string
	places map[string]span
	latest *lru.Cache[string, func() (*casefile.Case, error)]
}

// Shelf checks that the run has all its cases.
func (r *Run) Shelf() (*Shelf, error) {
	places, err := load(r, func(_ casefile.Files, at span) (span, error) { return at, nil })
	latest, _ := lru.New[string, func() (*casefile.Case, error)](32) // only a size below 1 is refused
	return &Shelf{r.path(casesFile), places, latest}, err
}

// Case returns the one with that hash.
func (s *Shelf) Case(hash string) (*casefile.Case, error) {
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
	if err = errors.Join(err, f.Close()); err == nil {
		files, err = decodeFiles(data)
	}
	if err != nil || files.Hash() != hash {
		return files, damaged(s.path, errors.Join(errors.New("it changed while it was read"), err))
	}
	return files, nil
}
