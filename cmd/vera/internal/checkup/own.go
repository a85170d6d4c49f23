package checkup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vera/compile"
	"vera/internal/display"
	"vera/internal/review"
	"vera/internal/servers"
)

// This file checks what people write: decisions, servers and parts.

const mendOrSetAside = "mend the file, or set it aside"

func (c *checkup) decisions(context.Context) (err error) {
	path := filepath.Join(c.Workspace, review.File)
	if c.reviews, err = review.Read(c.Workspace); err != nil {
		c.add(c.unreadable(path, err, mendOrSetAside+", which forgets every approval and rejection", c.setAside(path)))
	}
	return nil
}

func (c *checkup) parts(context.Context) error {
	names, dir := c.servers(), filepath.Join(c.Workspace, "parts")
	failures, err := compile.CheckParts(c.Workspace)
	if err != nil {
		c.add(c.unreadable(dir, err, "make it a folder that you can read, or set it aside", c.setAside(dir)))
	}
	served := 0
	for _, f := range failures {
		content, _ := os.ReadFile(f.File) // if it cannot be read, that is its fault
		what := fmt.Sprintf("line %d: %s", f.Line, f.Reason)
		switch {
		case slices.ContainsFunc(names, func(name string) bool { return strings.Contains(string(content), name) }):
			served++
		case exists(f.File):
			c.add(Finding{Damage, f.File, what, mendOrSetAside, c.setAside(f.File)})
		default: // a shipped one
			c.add(Finding{Damage, dir, f.File + ": " + what, "mend the part of yours that it depends on, or set that aside", ""})
		}
	}
	if served > 0 {
		c.add(Finding{Harmless, dir, display.Count(served, "part") + " can be checked only with a server of yours, and none is started here",
			"a dry run starts them", c.compile("--dry-run")})
	}
	return nil
}

// servers reads their files, and returns their names.
func (c *checkup) servers() []string {
	dir := servers.Dir(c.Workspace)
	names, err := servers.Names(c.Workspace)
	if err != nil {
		c.add(c.unreadable(dir, err, "make it a folder that you can read, or set it aside", c.setAside(dir)))
	}
	hub := servers.Open(c.Workspace)
	defer hub.Close()
	for _, name := range names {
		f, err := hub.File(name)
		if err != nil {
			path := filepath.Join(dir, name+".yaml")
			if fault, is := errors.AsType[*servers.Fault](err); is {
				path = fault.File
			}
			c.add(c.unreadable(path, err, mendOrSetAside, c.setAside(path)))
		} else if err := f.Runnable(); err != nil {
			c.add(Finding{Harmless, f.Path, err.Error(), "finish the file; until then the server has no cases", ""})
		}
	}
	return names
}
