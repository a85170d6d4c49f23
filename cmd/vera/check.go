package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/cmd/vera/internal/checkup"
	"vera/internal/display"
	"vera/internal/problem"
)

func (a *app) checkCommand() *cobra.Command {
	var o checkup.Options
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check a workspace for damage, and name the cure",
		Long: "Check the store, the cases, the reviews, your parts and servers, and every run, and name the cure for each finding.\n" +
			"It changes nothing without --mend, starts no server and asks no model. Damage gives exit code 3.\n" +
			"Exit code 4 means that there is none in what was read, and that something could not be, as when another command is using it.",
		Example: "  vera check\n  vera check --mend",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.Workspace = a.workspace
			s, err := checkup.Run(cmd.Context(), o)
			if err == nil {
				err = a.result(s, func() error { return a.printf("%s", checkupText(s)) })
			}
			switch {
			case err != nil:
				return err
			case s.Damage > 0:
				return problem.Check("the workspace %s is damaged", a.workspace).Cure("follow the first cure, and check again")
			case s.Unchecked > 0:
				return problem.Partial("not all of %s could be checked", a.workspace)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&o.Mend, "mend", false, "first remove temporary files, drop the store's unreadable records and build its index again")
	return cmd
}

func checkupText(s checkup.Summary) string {
	var b strings.Builder
	for _, path := range s.Mended {
		fmt.Fprintf(&b, "mended: %s\n", display.Line(path))
	}
	for _, f := range s.Findings {
		what := f.What
		if !strings.Contains(what, f.Path) {
			what = f.Path + ": " + what
		}
		fmt.Fprintf(&b, "%s: %s\n  cure: %s\n", f.Kind, display.Line(what), display.Line(f.Cure))
		if f.Command != "" {
			fmt.Fprintf(&b, "    %s\n", strings.ReplaceAll(f.Command, "\n", `\n`))
		}
	}
	fmt.Fprintf(&b, "read %s, %s and %s: %d damaged, %d harmless, %d unchecked\n",
		display.Count(s.Papers, "paper"), display.Count(s.Cases, "case"), display.Count(s.Runs, "run"), s.Damage, s.Harmless, s.Unchecked)
	return b.String()
}
