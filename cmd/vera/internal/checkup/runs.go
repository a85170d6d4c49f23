package checkup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/runs"
)

func (c *checkup) runs(ctx context.Context) error {
	dir := filepath.Join(c.Workspace, "runs")
	names, err := casefile.Folders(dir)
	if err != nil {
		c.add(c.unreadable(dir, err, "make it a folder that you can read, or set it aside", c.setAside(dir)))
	}
	for _, name := range names {
		if err := c.run(name, filepath.Join(dir, name)); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

func runLock(dir string) string { return filepath.Join(dir, "lock") }

func (c *checkup) run(name, dir string) error {
	if err := runs.CheckName(name); err != nil {
		c.add(Finding{Harmless, dir, err.Error() + ", so no command reads it", "rename the folder", ""})
		return nil //nolint:nilerr // it is a finding
	}
	writing := disk.Held(runLock(dir))
	run, err := runs.Find(c.Workspace, name)
	if run == nil && err == nil {
		return c.unbegun(dir)
	}
	c.Runs++
	var v *runs.View
	if err == nil {
		v, err = runs.Read(c.Workspace, name)
	}
	switch {
	case err != nil && (writing || disk.Held(runLock(dir))):
		c.add(c.unreadable(dir, disk.ErrLocked, "", ""))
	case err != nil:
		c.add(c.unreadable(dir, err, "restore the folder from a copy. Or set it aside, and execute again", c.setAside(dir)))
	case writing:
		c.add(Finding{Harmless, dir, "another command is adding to it, and it is sound so far", "none is needed", ""})
	case v.Lacks() > 0 && !v.Served && !v.Search:
		f := Finding{Harmless, dir, fmt.Sprintf("it lacks %s", display.Count(v.Lacks(), "episode")), "continue it", c.vera("execute", "--name", name)}
		if len(v.Setups) > 0 || v.Control != nil {
			f.Cure += ", with the endpoints and keys that it began with"
		}
		if v.MergedFrom != nil {
			f.Cure = "if its merge was cut off, give that command again. Else continue it with `vera execute --name`"
			f.Command = ""
		}
		c.add(f)
	}
	return nil
}

// unbegun is a folder with no manifest and no episode, as execute leaves it if it is cut off at its very start.
func (c *checkup) unbegun(dir string) error {
	release, beginning := disk.Share(runLock(dir))
	defer release()
	if beginning {
		return nil
	}
	entries, _ := os.ReadDir(dir) // Find has looked into it
	for _, e := range entries {
		switch name := e.Name(); {
		case name == "run.json": // it has begun since
			return nil
		case name == "lock", name == "harness.json", name == casefile.BenchmarkFile, name == "cases.jsonl", disk.Temporary(name):
		default:
			c.add(Finding{Harmless, dir, "it is no run, and no command reads it", "move it elsewhere, if you like", ""})
			return nil
		}
	}
	return c.leftover(dir, "a run that was cut off before its first episode")
}
