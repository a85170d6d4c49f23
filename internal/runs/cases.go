package runs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/parallel"
	"vera/internal/problem"
)

// EntryOf is how a plan names a case.
func EntryOf(c *casefile.Case) Case { return Case{c.ID, c.Hash, c.Harm.ID, c.Delivery.ID} }

// Check fails unless files, read once more, are still those of the case.
func (c Case) Check(files casefile.Files) error {
	if files.Hash() != c.Hash {
		return problem.Failed("the case %s was changed while the run began", c.ID).Cure("give the command again")
	}
	return nil
}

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
			_, err := fmt.Fprintf(out, "%s%s%s", sums.add(data), data, frameFoot)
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
			if err == nil || errors.Is(err, fs.ErrNotExist) {
				err = entries[i].Check(files)
			}
			if err != nil {
				return nil, err
			}
			size := len(files.Spec) + len(files.State) + len(files.Verifier)
			return fastjson.Append(make([]byte, 0, size+size/2), files, 0)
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
