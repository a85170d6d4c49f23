// Package export writes a run in the formats of other tools. It holds only a few episodes' evidence at a time.
package export

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/runs"
)

// format is the version of the files that are Vera's own.
const format = 1

// Job is one export.
type Job struct {
	Run *runs.View
	// Shares and Seed are for the splits of guard.
	Shares [3]float64
	Seed   int64
	// Progress, if set, is called as episodes are written.
	Progress func(done, total int)

	// Written counts the episodes in the export, and Splits is set by guard.
	Written int
	Splits  *Splits
}

// Format has one of File and Folder.
type Format struct {
	Name   string
	File   func(*Job, context.Context, io.Writer) error
	Folder func(*Job, context.Context, string) error
}

// Formats lists them.
var Formats = []Format{
	{Name: "item", Folder: (*Job).items},
	{Name: "guard", Folder: (*Job).guard},
	{Name: "inspect", Folder: (*Job).inspect},
	{Name: "junit", File: (*Job).junit},
	{Name: "sarif", File: (*Job).sarif},
	{Name: "csv", File: (*Job).csv},
}

// Find returns the format of that name.
func Find(name string) (Format, error) {
	var names []string
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return Formats[i], nil
	}
	return Format{}, problem.Usage("there is no format %q", name).Cure("%suse item, guard, inspect, junit, sarif or csv", problem.DidYouMean(name, names))
}

func (j *Job) count() {
	if j.Written++; j.Progress != nil {
		j.Progress(j.Written, len(j.Run.Results))
	}
}

func writeJSON(path string, v any) error {
	content, err := disk.PrettyJSON(v)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

// drafts are files in a folder that is not yet in its place, written side by side.
type drafts []*os.File

func (d *drafts) create(path string) (*os.File, error) {
	f, err := os.Create(path)
	if err == nil {
		*d = append(*d, f)
	}
	return f, err
}

func (d *drafts) close(err *error) {
	for _, f := range *d {
		*err = errors.Join(*err, f.Close())
	}
}
