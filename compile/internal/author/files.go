package author

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vera/compile/internal/skeleton"
)

// folder is where a model's parts go, in the workspace's folder of parts.
const folder = "model"

func exists(file string) bool {
	_, err := os.Lstat(file)
	return !errors.Is(err, fs.ErrNotExist)
}

func (a *Author) paths(names []string) (files []string) {
	for _, name := range names {
		files = append(files, filepath.Join(a.Dir, folder, name))
	}
	return files
}

// files names a leaf's part, and a scene's task. No part, skeleton or faulty file has either id.
func (a *Author) files(q *question) []string {
	const longest = 32
	base := strings.TrimSuffix("model-"+skeleton.Slug(strings.TrimPrefix(q.leaf.ID, q.leaf.Axis+"."), longest), "-")
	taken := func(file string) bool {
		id := strings.TrimSuffix(filepath.Base(file), ".yaml")
		_, err := os.Lstat(file)
		return err == nil || a.Library.Has(kinds[q.leaf.Axis].name, id) || a.Library.Has("task", id) || len(a.Library.Unfinished(id)) > 0
	}
	for id, n := base, 2; ; id, n = fmt.Sprint(base, "-", n), n+1 {
		if files := a.paths([]string{id + ".yaml", id + "-task.yaml"}); !slices.ContainsFunc(files, taken) {
			return files
		}
	}
}

// adopt makes a part that has passed a partner of those to come.
func (a *Author) adopt(v verdict) (names []string, contents map[string][]byte) {
	a.Wrote, a.Library, contents = true, v.library, map[string][]byte{}
	for _, s := range v.sources {
		name := filepath.Base(s.File)
		names, contents[name] = append(names, name), s.Content
	}
	return names, contents
}
