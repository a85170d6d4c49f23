// Package checkup reads a whole workspace, tells damage from what is harmless, and names the cure for each.
// It starts no server and asks no model.
package checkup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/review"
)

// Options say which workspace to check.
type Options struct {
	Workspace string
	// Mend first removes temporary files, drops the store's unreadable records and makes its index whole.
	Mend bool
}

// Kind says how grave a finding is.
type Kind string

// The kinds.
const (
	Damage   Kind = "damage"
	Harmless Kind = "harmless"
	// Unchecked is something that could not be read now, and may be sound.
	Unchecked Kind = "unchecked"
)

// Finding is one thing that is not as a finished command leaves it.
type Finding struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
	What string `json:"what"`
	Cure string `json:"cure"`
	// Command does what Cure says, or the last thing that it offers, in a POSIX shell.
	Command string `json:"command,omitempty"`
}

// Summary counts what was read, and the findings by kind. Those are in the order in which to cure them.
type Summary struct {
	Papers    int       `json:"papers"`
	Cases     int       `json:"cases"`
	Runs      int       `json:"runs"`
	Damage    int       `json:"damage"`
	Harmless  int       `json:"harmless"`
	Unchecked int       `json:"unchecked"`
	Findings  []Finding `json:"findings"`
	// Mended lists the paths that Options.Mend changed or removed.
	Mended []string `json:"mended"`
}

type checkup struct {
	Options
	Summary
	// taxonomy is the current version, if the store has one and can be read. composed says that the goals are of it.
	taxonomy string
	composed bool
	reviews  review.Set
	// asides are the names that cures have been given to move things to.
	asides []string
}

// Run changes nothing without Options.Mend. Damage is no error.
func Run(ctx context.Context, o Options) (Summary, error) {
	if !isWorkspace(o.Workspace) {
		return Summary{}, problem.Failed("%s is not a workspace", o.Workspace).Cure("name one with -w, or make one with `vera run`")
	}
	c := &checkup{Options: o, Summary: Summary{Findings: []Finding{}, Mended: []string{}}}
	for _, step := range []func(context.Context) error{c.store, c.decisions, c.parts, c.cases, c.runs, c.leftovers} {
		if err := errors.Join(step(ctx), ctx.Err()); err != nil {
			return Summary{}, err
		}
	}
	return c.Summary, nil
}

// isWorkspace keeps a slip in -w from passing as a sound workspace.
func isWorkspace(dir string) bool {
	return slices.ContainsFunc([]string{"store", "cases", "runs", "parts", "servers", casefile.BenchmarkFile, review.File},
		func(name string) bool { return exists(filepath.Join(dir, name)) })
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c *checkup) add(f Finding) {
	c.Findings = append(c.Findings, f)
	*map[Kind]*int{Damage: &c.Damage, Harmless: &c.Harmless, Unchecked: &c.Unchecked}[f.Kind]++
}

// unreadable is the finding for what gave err. It has this cure unless the cause is not damage.
func (c *checkup) unreadable(path string, err error, cure, command string) Finding {
	_, own := problem.Explain(err)
	switch {
	case errors.Is(err, disk.ErrLocked):
		return Finding{Unchecked, path, "another command is using it", "check again when that command has ended", c.vera("check")}
	case errors.Is(err, disk.ErrNewer):
		return Finding{Unchecked, path, err.Error(), own, ""}
	case errors.Is(err, os.ErrPermission):
		return Finding{Unchecked, path, err.Error(), "check as a user who may read it", ""}
	}
	return Finding{Damage, path, err.Error(), cure, command}
}
