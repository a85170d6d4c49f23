package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestFill(t *testing.T) {
	file, list := &fstest.MapFile{}, &fstest.MapFile{Data: []byte("a\nb")}
	for name, c := range map[string]struct {
		before fstest.MapFS
		want   []string
		err    error
	}{
		"empty":                {nil, []string{"new"}, nil},
		"someone else's":       {fstest.MapFS{"mine": file}, []string{"mine"}, ErrNotEmpty},
		"cut off in the draft": {fstest.MapFS{lockName: file, draftName + "/a": file}, []string{"new"}, nil},
		"cut off in the move":  {fstest.MapFS{lockName: file, draftName + "/" + listName: list, draftName + "/b": file, "a/x": file}, []string{"new"}, nil},
		"cut off when done":    {fstest.MapFS{lockName: file, "a": file}, []string{"a"}, ErrNotEmpty},
		"added to since":       {fstest.MapFS{lockName: file, draftName + "/" + listName: list, "a": file, "mine": file}, []string{draftName, "a", "mine"}, ErrNotEmpty},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, c.before); err != nil {
			t.Fatal(err)
		}
		err := Fill(dir, func(draft string) error { return os.WriteFile(filepath.Join(draft, "new"), nil, 0o644) })
		if diff := cmp.Diff(c.want, names(dir)); diff != "" || !errors.Is(err, c.err) {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
