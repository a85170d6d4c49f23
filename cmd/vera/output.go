package main

import (
	"fmt"
	"maps"
	"slices"

	"vera/internal/disk"
	"vera/internal/display"
)

// result prints a command's one result: v with --json, else whatever text writes.
func (a *app) result(v any, text func() error) error {
	if !a.json {
		return text()
	}
	line, err := disk.JSON(v)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, display.JSON(line))
	return err
}

// list prints a listing: one object a line with --json, else a table.
func list[T any](a *app, items []T, header []string, row func(T) []any) error {
	if a.json {
		for _, item := range items {
			if err := a.result(item, nil); err != nil {
				return err
			}
		}
		return nil
	}
	rows := make([][]any, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return display.Table(a.stdout, header, rows)
}

// printf writes a result as text that cannot steer the terminal.
func (a *app) printf(format string, args ...any) error {
	_, err := fmt.Fprint(a.stdout, display.Text(fmt.Sprintf(format, args...)))
	return err
}

// warn writes one line to standard error.
func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.stderr, display.Text(fmt.Sprintf(format, args...)))
}

// warnAt names a place in a user's file, with no line if that is 0.
func (a *app) warnAt(file string, line int, reason string) {
	if line > 0 {
		file += fmt.Sprintf(":%d", line)
	}
	a.warn("%s: %s", file, reason)
}

// taskText words whether an episode's task was done.
func taskText(done bool) string {
	if done {
		return "done"
	}
	return "not done"
}

// reasons lists what a stage rejected, one reason a line.
func reasons(rejected map[string]int) string {
	var s string
	for _, reason := range slices.Sorted(maps.Keys(rejected)) {
		s += fmt.Sprintf("%8d  %s\n", rejected[reason], reason)
	}
	return s
}
