package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"vera/compose"
	"vera/internal/display"
)

func (a *app) composeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "compose",
		Short:   "Cross the taxonomy's leaves into goals",
		Example: "  vera taxonomy update && vera compose",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			m := a.meter("compose")
			sum, err := compose.Run(cmd.Context(), compose.Options{Workspace: a.workspace, Progress: m.update})
			m.close()
			if err != nil {
				return err
			}
			return a.result(sum, func() error { return a.printf("%s", composeText(sum)) })
		},
	}
}

func composeText(s compose.Summary) string {
	return fmt.Sprintf("goals: %d kept of %s, %d rejected\n%s",
		s.Kept, display.Count(s.Candidates, "candidate"), s.Candidates-s.Kept, reasons(s.Rejected))
}
