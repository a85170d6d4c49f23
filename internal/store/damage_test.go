package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"vera/internal/disk"
)

// Whatever happens to one file, a reader gets all papers as they were or an error that says "damaged".
func TestDamageIsNeverSilent(t *testing.T) {
	sound := t.TempDir()
	var want []Paper
	for range 3 {
		var papers []Paper
		for i := range 40 {
			id := fmt.Sprintf("%03d", len(want)+i)
			papers = append(papers, Paper{ID: id, Title: id, Abstract: strings.Repeat(disk.Hash([]byte(id)), 3)})
		}
		papers[0].Body = strings.Repeat("long enough for the value log ", 3000)
		change(t, sound, func(s *Store) error { return s.PutPapers(papers) })
		want = append(want, papers...)
	}
	files, err := os.ReadDir(Dir(sound))
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		workspace := t.TempDir()
		path := filepath.Join(Dir(workspace), rapid.SampledFrom(files).Draw(r, "file").Name())
		err := os.CopyFS(workspace, os.DirFS(sound))
		content, _ := os.ReadFile(path) // that is in err
		at := rapid.IntRange(0, len(content)-1).Draw(r, "at")
		if rapid.Bool().Draw(r, "from the end") {
			at = len(content) - 1 - at
		}
		switch rapid.SampledFrom([]string{"remove", "cut", "flip"}).Draw(r, "harm") {
		case "remove":
			err = errors.Join(err, os.Remove(path))
		case "cut":
			err = errors.Join(err, os.Truncate(path, int64(at)))
		default:
			content[at] ^= rapid.ByteMin(1).Draw(r, "bits")
			err = errors.Join(err, os.WriteFile(path, content, 0o644))
		}
		if err != nil {
			r.Fatal(err)
		}
		for _, read := range []func(string, func(*Store) ([]Paper, error)) ([]Paper, error){Examine[[]Paper], View[[]Paper]} {
			if got, err := read(workspace, (*Store).Papers); !errors.Is(err, ErrDamaged) && (err != nil || !cmp.Equal(want, got)) {
				r.Fatalf("%s: got %d of %d papers, and %v", filepath.Base(path), len(got), len(want), err)
			}
		}
	})
}

func TestSmallTablesAreMerged(t *testing.T) {
	workspace := t.TempDir()
	for i := range 34 {
		change(t, workspace, func(s *Store) error { return s.PutPapers([]Paper{{ID: fmt.Sprint(i)}}) })
	}
	tables, _ := filepath.Glob(filepath.Join(Dir(workspace), "*.sst"))
	if papers, err := View(workspace, (*Store).Papers); err != nil || len(papers) != 34 || len(tables) > 5 {
		t.Errorf("got %d papers in %d tables, and %v", len(papers), len(tables), err)
	}
}
