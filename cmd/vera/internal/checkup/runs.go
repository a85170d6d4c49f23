package checkup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/report"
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
	if err == nil && v.AtWorkers {
		if spool, err := v.CheckSpools(); err != nil {
			c.add(c.unreadable(spool, err, "restore it from a copy. Or set it aside: its episodes are then run again, whatever they showed", c.setAside(spool)))
			return nil
		}
	}
	switch {
	case err != nil && (writing || disk.Held(runLock(dir))):
		c.add(c.unreadable(dir, disk.ErrLocked, "", ""))
	case err != nil:
		c.add(c.unreadable(dir, err, "restore the folder from a copy. Or set it aside, and execute again", c.setAside(dir)))
	case writing:
		c.add(Finding{Harmless, dir, "another command is adding to it, and it is sound so far", "none is needed", ""})
	case v.AtWorkers:
		c.add(Finding{Harmless, dir, report.AtWorkersRemark, "give the submitter's command again, with --resume", ""})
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
	entries, err := os.ReadDir(dir)
	if err != nil {
		c.add(Finding{Unchecked, dir, err.Error(), "mount the disk that it leads to, or make it readable", ""})
		return nil //nolint:nilerr // it is a finding
	}
	ours := exists(runLock(dir)) // a run's first file
	for _, e := range entries {
		switch name := e.Name(); {
		case name == "run.json": // it has begun since
			return nil
		case ours && (slices.Contains([]string{"lock", "harness.json", casefile.BenchmarkFile, "cases.jsonl"}, name) || disk.Temporary(name)):
		default:
			c.add(Finding{Harmless, dir, "it is no run, and no command reads it", "move it elsewhere, if you like", ""})
			return nil
		}
	}
	return c.leftover(dir, "a run that was cut off before its first episode")
}
