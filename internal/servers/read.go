package servers

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"vera/internal/problem"
	"vera/internal/world"
)

// Dir is the folder of a workspace's server files.
func Dir(workspace string) string { return filepath.Join(workspace, "servers") }

// Names lists the servers that a workspace has a file for.
func Names(workspace string) ([]string, error) {
	entries, err := os.ReadDir(Dir(workspace))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Failed("%w", err).Cure("make servers a folder that you can read, or remove it")
	}
	var names []string
	for _, e := range entries {
		if name := strings.TrimSuffix(strings.TrimSuffix(e.Name(), ending), ".yml"); name != e.Name() && !strings.HasPrefix(e.Name(), ".") {
			names = append(names, name)
		}
	}
	return slices.Compact(names), nil
}

func read(workspace, name string) (*File, error) {
	f := &File{Name: name, Path: filepath.Join(Dir(workspace), name+ending)}
	if other := strings.TrimSuffix(f.Path, ending) + ".yml"; !exists(f.Path) && exists(other) {
		f.Path = other
	}
	if err := world.CheckName(name); err != nil {
		return nil, f.fault(nil, "%v; rename the file", err)
	}
	file, err := os.Open(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Failed("the server %s has no file %s", name, f.Path).Cure("copy it there, or draft it with `vera servers draft %s`", name)
	} else if err == nil {
		f.Content, err = io.ReadAll(io.LimitReader(file, largest+1))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return nil, f.fault(nil, "cannot be read: %v", err)
	} else if len(f.Content) > largest {
		return nil, f.fault(nil, "the file is over %d MB", largest>>20)
	}
	if err := f.decode(); err != nil {
		line, reason := problem.OfYAML(err, "docs/servers.md")
		return nil, problem.Failed("%w", &Fault{f.Path, line, reason}).Cure(mend)
	}
	return f, f.check()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (f *File) decode() error {
	decoder := yaml.NewDecoder(bytes.NewReader(f.Content))
	decoder.KnownFields(true)
	if err := decoder.Decode(f); err != nil && !errors.Is(err, io.EOF) && f.Format <= format {
		return err
	}
	if more := (yaml.Node{}); decoder.Decode(&more) == nil && first(more.Content).Tag != "!!null" {
		return fmt.Errorf("line %d: a second document starts here; give each server its own file", more.Line)
	}
	return yaml.Unmarshal(f.Content, &f.root)
}
