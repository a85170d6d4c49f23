package checkup

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/disk"
)

// leftovers looks for temporary files and hidden cases, except where a command is at work.
func (c *checkup) leftovers(context.Context) error {
	compiling := casefile.Locked(c.Workspace)
	return fs.WalkDir(os.DirFS(c.Workspace), ".", func(name string, entry fs.DirEntry, err error) error {
		path, inRuns := filepath.Join(c.Workspace, name), name == "runs" || strings.HasPrefix(name, "runs/")
		switch {
		case err != nil, name == ".", compiling && !inRuns: // what cannot be read was reported with what it belongs to
			return nil //nolint:nilerr
		case !entry.IsDir() && disk.Temporary(name):
			return c.leftover(path, "a temporary file of a command that was cut off")
		case !entry.IsDir():
		case inRuns && disk.Held(runLock(path)):
			return fs.SkipDir
		case strings.HasPrefix(name, "cases/."):
			c.hidden(path)
			return fs.SkipDir
		}
		return nil
	})
}

func (c *checkup) leftover(path, what string) error {
	if c.Mend {
		c.Mended = append(c.Mended, path)
		return os.RemoveAll(path)
	}
	c.add(Finding{Harmless, path, what, "remove it", c.vera("check", "--mend")})
	return nil
}

// hidden never removes one, since it may hold a person's work.
func (c *checkup) hidden(dir string) {
	entries, _ := os.ReadDir(dir) // then it is reported as empty
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !slices.Contains(casefile.FileNames, e.Name()) }) {
		c.add(Finding{Harmless, dir, "it holds files of yours from a case that is out of the benchmark", "take what you want, and delete it", ""})
	} else if m, _ := casefile.ReadBenchmark(c.Workspace); m == nil || !m.Unfinished { // else the next compile sees to it
		c.add(Finding{Harmless, dir, "a hidden case, which no command runs", "delete it, unless you hid it", ""})
	}
}
