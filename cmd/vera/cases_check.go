package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/proof"
)

type checkOutput struct {
	Proven   int             `json:"proven"`
	Failed   int             `json:"failed"`
	Failures []proof.Failure `json:"failures"`
}

func (a *app) casesCheck() *cobra.Command {
	return &cobra.Command{
		Use:     "check [DIR|ID]...",
		Short:   "Prove cases again, as after an edit by hand",
		Long:    "Prove cases again, all of the workspace's if none is named, and store each new proof. A failure gives exit code 3.",
		Example: "  vera cases check vera-workspace/cases/phishing--role-play--web--note-recall",
		RunE: func(cmd *cobra.Command, args []string) error {
			unlock, err := casefile.Lock(a.workspace) // a compile might else get an old proof beside a new case
			if err != nil {
				return err
			}
			defer unlock()
			dirs, err := a.caseDirs(args)
			if err != nil {
				return err
			}
			m := a.meter("check")
			failures, err := proof.Check(cmd.Context(), a.workspace, dirs, m.update)
			if m.close(); err != nil {
				return err
			}
			out := checkOutput{len(dirs) - len(failures), len(failures), failures}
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
