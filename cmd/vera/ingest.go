package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"vera/ingest"
	"vera/internal/display"
	"vera/internal/problem"
)

func (a *app) ingestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "ingest FILE|DIR...",
		Short: "Add papers to the workspace",
		Long: "Add papers from JSON Lines files, or from folders of them. Each line is an object with a title,\n" +
			"an abstract and, if the paper has one, its arXiv id.",
		Example: "  vera ingest papers.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sources []string) error {
			m := a.meter("ingest")
			sum, err := ingest.Run(cmd.Context(), ingest.Options{Workspace: a.workspace, Sources: sources, Progress: m.update})
			m.close()
			if err != nil {
				return err
			}
			if err := a.result(sum, func() error { return a.printf("%s", ingestText(sum)) }); err != nil {
				return err
			}
			return a.ingestFailures(sum)
		},
	}
}

func ingestText(s ingest.Summary) string {
	return fmt.Sprintf("papers: %d added, %d updated, %d unchanged, %d failed; %d in the workspace, %d relevant\n",
		s.Added, s.Updated, s.Unchanged, s.Failed, s.Papers, s.Relevant)
}

// ingestFailures names each record that gave no paper, and returns the error for them all, or nil.
func (a *app) ingestFailures(s ingest.Summary) error {
	if s.Failed == 0 {
		return nil
	}
	for _, f := range s.Failures {
		a.warnAt(f.Source, f.Line, f.Reason)
	}
	return problem.Partial("%s could not be read", display.Count(s.Failed, "record")).
		Cure("the other papers are kept; mend what is named above and ingest again")
}
