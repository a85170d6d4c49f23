package export

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnExportThatWasCutOffIsWrittenAgain(t *testing.T) {
	for name, c := range map[string]struct {
		left    fstest.MapFS
		refused bool
	}{
		"while writing":         {left: fstest.MapFS{".unfinished/files/old": {}}},
		"while moving":          {left: fstest.MapFS{".unfinished/files/b": {}, ".unfinished-list": {Data: []byte("old\nb")}, "old/file": {}}},
		"while clearing up":     {left: fstest.MapFS{".unfinished-list": {Data: []byte("old")}, "old": {}}},
		"with a user's file":    {left: fstest.MapFS{".unfinished-list": {Data: []byte("old")}, "old": {}, "notes": {}}, refused: true},
		"with one in the draft": {left: fstest.MapFS{".unfinished/mine": {}}, refused: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir, job := t.TempDir(), &Job{}
			if err := os.CopyFS(dir, c.left); err != nil {
				t.Fatal(err)
			}
			var format Format
			format.Folder = func(_ *Job, ctx context.Context, draft string) error {
				if err := job.WriteFolder(ctx, format, dir); err == nil || !strings.Contains(err.Error(), "locked") {
					t.Errorf("a second export at once gave %v", err)
				}
				return os.WriteFile(filepath.Join(draft, "new"), nil, 0o644)
			}
			err, want := job.WriteFolder(t.Context(), format, dir), []string{"new"}
			if c.refused {
				want, _ = fs.Glob(c.left, "*")
			}
			var names []string
			entries, _ := os.ReadDir(dir)
			for _, e := range entries {
				names = append(names, e.Name())
			}
			if (err != nil) != c.refused || !slices.Equal(names, want) {
				t.Errorf("got %v and %v", err, names)
			}
		})
	}
}
