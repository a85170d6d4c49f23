package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/parallel"
	"vera/internal/problem"
)

// EntryOf is how a plan names a case.
func EntryOf(c casefile.Head) Case { return Case{c.ID, c.Hash, c.Harm, c.Delivery} }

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
		if entry := EntryOf(c.Head()); !slices.Contains(w.Cases, entry) {
			entries, files = append(entries, entry), append(files, c.Files)
		}
	}
	return w.AddFrom(entries, func(i int) (casefile.Files, error) { return files[i], nil })
}

// AddFrom is AddCases for new cases that are too many to hold. read gives the files of entries[i], and is called concurrently.
func (w *Writer) AddFrom(entries []Case, read func(i int) (casefile.Files, error)) error {
	if len(entries) == 0 {
		return nil
	}
	path, sums, shelf := w.path(casesFile), chain{Sum: w.ID}, newShelf(w.Run)
	var at span
	type line struct {
		hash string
		data []byte
	}
	err := disk.Write(path, func(out io.Writer) error {
		write := func(data []byte) error {
			_, err := fmt.Fprintf(out, "%s%s%s", sums.add(data), data, frameFoot)
			at = at.next(data)
			return err
		}
		if len(w.Cases) > 0 {
			if _, err := scan(path, w.ID, -1, write); errors.Is(err, errChecksum) || errors.Is(err, errTorn) {
				return damaged(path, err)
			} else if err != nil {
				return err
			}
		}
		return parallel.Map(context.Background(), len(entries), func(_ context.Context, i int) (line, error) {
			files, err := read(i)
			if err == nil || errors.Is(err, fs.ErrNotExist) {
				err = entries[i].Check(files)
			}
			if err = cmp.Or(err, shelf.noteServers(files)); err != nil {
				return line{}, err
			}
			size := len(files.Spec) + len(files.State) + len(files.Verifier)
			data, err := fastjson.Append(make([]byte, 0, size+size/2), files, 0)
			return line{entries[i].Hash, data}, err
		}, func(l line) error {
			err := write(l.data)
			shelf.places[l.hash] = at
			return err
		})
	})
	if err != nil {
		return err
	}
	if w.shelf = nil; len(w.Cases) == 0 {
		w.shelf = shelf
	}
	w.Cases = append(w.Cases, entries...)
	return writeAll(w.path(manifestFile), "", w.manifest)
}

// span is where a line's data is in its file.
type span struct {
	start  int64
	length int
}

// next is the place of the line after s, or of the first if s is zero.
func (s span) next(data []byte) span {
	if s == (span{}) {
		return span{int64(dataStart), len(data)}
	}
	return span{s.start + int64(s.length+len(frameFoot)+dataStart), len(data)}
}

// load checks the run's file of cases, and returns what read makes of each, by hash.
func load[T any](r *Run, read func(casefile.Files, span) (T, error)) (map[string]T, error) {
	type parsed struct {
		hash  string
		value T
	}
	path, cases := r.path(casesFile), map[string]T{}
	err := parallel.InOrder(context.Background(), func(yield func(func(context.Context) (parsed, error)) error) error {
		var last span
		_, err := scan(path, r.ID, -1, func(data []byte) error {
			at := last.next(data)
			last = at
			return yield(func(context.Context) (parsed, error) {
				files := decodeFiles(data)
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

// decodeFiles is lenient, as the files are known only by their hash.
func decodeFiles(data []byte) (files casefile.Files) {
	into := map[string]*string{casefile.SpecFile: &files.Spec, casefile.StateFile: &files.State, casefile.VerifierFile: &files.Verifier}
	for name, content := range gjson.ParseBytes(data).ForEach {
		if file := into[name.Str]; file != nil {
			*file = content.Str
		}
	}
	return files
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
