package crash

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"vera/internal/disk"
	"vera/internal/runs"
	"vera/internal/store"
)

// state holds all that a user can get from a folder, by name: the store's content, each run's episodes and each other file.
type state map[string]string

func (s state) add(name string, value any) {
	content, _ := json.MarshalIndent(value, "", " ") // stored records
	s[name] = string(content)
}

func (s state) without(names *regexp.Regexp) state {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(name, _ string) bool { return names.MatchString(name) })
	return rest
}

func observe(t *testing.T, dir string) state {
	t.Helper()
	s, w := state{}, filepath.Join(dir, workspace)
	must(t, errors.Join(s.addStore(w), s.addRuns(w), s.addFiles(dir)))
	return s
}

func (s state) addStore(w string) error {
	_, err := store.View(w, func(st *store.Store) (bool, error) {
		papers, err := st.Papers()
		for _, p := range papers {
			d, _, dossierErr := st.Dossier(p.ID)
			s.add("paper "+p.ID, d)
			err = errors.Join(err, dossierErr)
		}
		head, started, headErr := st.Head()
		if err = errors.Join(err, headErr); !started {
			return false, err
		}
		log, logErr := st.Log(head.Current())
		candidates, candidatesErr := st.Candidates()
		s.add("taxonomy", []any{head, log, candidates})
		return true, errors.Join(err, logErr, candidatesErr)
	})
	goals, none := store.ReadGoals(w)
	s["goals"] = fmt.Sprint(none != nil, disk.Hash(fmt.Append(nil, goals)))
	return err
}

func (s state) addRuns(w string) error {
	names, err := runs.Names(w)
	for _, name := range names {
		v, err := runs.Read(w, name)
		if err != nil {
			return err
		}
		s.add("run "+name, []any{v.Plan, v.Lineage, v.Results})
		// A reader takes the last record of an episode, so only the lines show one that is doubled.
		segments, _ := filepath.Glob(filepath.Join(w, "runs", name, "episodes-*"))
		lines := 0
		for _, segment := range segments {
			content, err := os.ReadFile(segment)
			if err != nil {
				return err
			}
			lines += bytes.Count(content, []byte("\n"))
		}
		s.add("records of run "+name, lines)
	}
	return err
}

// unobserved are the files that hold no result: locks, the cache, and what `vera check` reports as temporary.
var unobserved = regexp.MustCompile(`^` + workspace + `/(store|runs|.*\.lock|cases\.cache)$`)

func (s state) addFiles(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch skip := unobserved.MatchString(name) || disk.Temporary(name); {
		case err != nil:
			return err
		case skip && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() && strings.Contains(name, "/."):
			s[name] = "a hidden folder"
		case !skip && !entry.IsDir():
			content, err := os.ReadFile(filepath.Join(dir, name))
			s[name] = disk.Hash(content)
			return err
		}
		return nil
	})
}
