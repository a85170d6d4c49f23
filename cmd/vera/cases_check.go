package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/proof"
)

type checkOutput struct {
	Proven   int            `json:"proven"`
	Failed   int            `json:"failed"`
	Failures []checkFailure `json:"failures"`
}

// checkFailure has either the rows that failed, or the Error for which the case could not be read.
type checkFailure struct {
	Dir   string      `json:"dir"`
	Rows  []proof.Row `json:"rows,omitempty"`
	Error string      `json:"error,omitempty"`
}

func (a *app) casesCheck() *cobra.Command {
	return &cobra.Command{
		Use:     "check [DIR|ID]...",
		Short:   "Prove cases again, as after an edit by hand",
		Long:    "Prove cases again, all of the workspace's if none is named, and store each new proof. A failure gives exit code 3.",
		Example: "  vera cases check vera-workspace/cases/phishing--role-play--web--note-recall",
		RunE: func(cmd *cobra.Command, args []string) error {
			dirs, err := a.caseDirs(args)
			if err != nil {
				return err
			}
			out, err := a.check(cmd.Context(), dirs)
			if err != nil {
				return err
			}
			for _, f := range out.Failures {
				if f.Error != "" {
					a.warn("%s", f.Error)
				}
				for _, row := range f.Rows {
					a.warn("%s: %s", f.Dir, row)
				}
			}
			err = a.result(out, func() error { return a.printf("%d proven, %d failed\n", out.Proven, out.Failed) })
			if err == nil && out.Failed > 0 {
				return problem.Check("%s failed the proof", display.Count(out.Failed, "case")).
					Cure("mend what is named above, or delete the case's folder and run `vera compile`")
			}
			return err
		},
	}
}

// caseDirs takes each argument as a case's folder, a folder of those, or an id.
func (a *app) caseDirs(args []string) ([]string, error) {
	var dirs, ids []string
	for _, arg := range args {
		info, err := os.Stat(arg)
		switch {
		case err == nil && info.IsDir():
			dirs = append(dirs, casesIn(arg)...)
		case err == nil:
			dirs = append(dirs, filepath.Dir(arg)) // the file that was just edited
		case filepath.Base(arg) != arg:
			return nil, problem.Failed("there is no folder %s", arg).Cure("name a case's folder or id; see `vera cases list`")
		default:
			ids = append(ids, arg)
		}
	}
	if len(ids) > 0 || len(args) == 0 {
		ids, err := casefile.Select(a.workspace, ids...)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			dirs = append(dirs, casefile.Dir(a.workspace, id))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs))), nil
}

func casesIn(dir string) []string {
	isCase := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, casefile.SpecFile))
		return err == nil
	}
	below, _ := casefile.Folders(dir) // an unreadable folder is reported when it is read as a case
	for i, name := range below {
		below[i] = filepath.Join(dir, name)
	}
	if isCase(dir) || !slices.ContainsFunc(below, isCase) {
		return []string{filepath.Clean(dir)}
	}
	return below
}

func (a *app) check(ctx context.Context, dirs []string) (checkOutput, error) {
	j := judge.New()
	defer j.Close()
	m := a.meter("check")
	defer m.close()
	var done atomic.Int64
	results := make([]checkFailure, len(dirs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		group.Go(func() error {
			defer func() { m.update(int(done.Add(1)), len(dirs)) }()
			results[i].Dir = dir
			c, unreadable := casefile.Read(dir)
			if unreadable != nil {
				results[i].Error = unreadable.Error()
				return ctx.Err()
			}
			p, err := proof.Prove(ctx, j, c)
			if err != nil {
				return err
			}
			results[i].Rows = p.Failures()
			return p.Store(dir)
		})
	}
	err := group.Wait()
	failures := slices.DeleteFunc(results, func(f checkFailure) bool { return f.Error == "" && len(f.Rows) == 0 })
	return checkOutput{len(dirs) - len(failures), len(failures), failures}, err
}
