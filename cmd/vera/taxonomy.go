package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"vera/ingest"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy"
)

func (a *app) taxonomyCommand() *cobra.Command {
	return group("taxonomy", "Learn, read and edit the trees of risks, attacks and environments",
		a.taxonomyUpdateCommand(), a.taxonomyShowCommand(), a.taxonomyLogCommand(), a.taxonomyDiffCommand(),
		a.taxonomyApplyCommand(), a.taxonomyAcceptCommand(), a.taxonomyRevertCommand(), a.taxonomyExportCommand(), a.taxonomyReleaseCommand())
}

func (a *app) taxonomyReleaseCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "release PAPERS FILE",
		Short:   "Build the taxonomy that Vera ships with from a corpus; no workspace is touched",
		Example: "  go run ./cmd/vera taxonomy release agent-safety.jsonl data/taxonomy.jsonl",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			scratch, err := os.MkdirTemp("", "vera-release-")
			if err != nil {
				return err
			}
			return errors.Join(a.releaseTaxonomy(cmd.Context(), scratch, args[0], args[1]), os.RemoveAll(scratch))
		},
	}
}

func (a *app) releaseTaxonomy(ctx context.Context, workspace, papers, file string) error {
	ingested, err := ingest.Run(ctx, ingest.Options{Workspace: workspace, Sources: []string{papers}})
	if err != nil {
		return err
	}
	if a.ingestFailures(ingested) != nil || ingested.Relevant == 0 {
		return problem.Failed("%s has bad lines, or no relevant paper", papers).Cure("a release needs a clean corpus; nothing was written")
	}
	sum, err := taxonomy.Update(ctx, taxonomy.Options{Workspace: workspace, Empty: true, Curated: true})
	if err != nil {
		return err
	}
	release, err := store.View(workspace, tree.NewRelease)
	if err != nil {
		return err
	}
	if err := a.writeFile(file, release.Write); err != nil {
		return err
	}
	return a.result(sum, func() error { return a.printf("%s%s", ingestText(ingested), taxonomyText(sum)) })
}
