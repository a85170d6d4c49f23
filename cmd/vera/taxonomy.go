package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"vera/ingest"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
	"vera/taxonomy"
)

func (a *app) taxonomyCommand() *cobra.Command {
	return group("taxonomy", "Learn, read and edit the trees of risks, attacks and environments",
		a.taxonomyUpdateCommand(), a.taxonomyShowCommand(), a.taxonomyLogCommand(), a.taxonomyDiffCommand(),
		a.taxonomyApplyCommand(), a.taxonomyReleaseCommand())
}

func (a *app) taxonomyUpdateCommand() *cobra.Command {
	var o taxonomy.Options
	cmd := &cobra.Command{
		Use:     "update",
		Short:   "Learn from the workspace's papers",
		Example: "  vera ingest papers.jsonl && vera taxonomy update --empty",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("min-support") && o.MinSupport < 1 {
				return problem.Usage("--min-support is %d", o.MinSupport).Cure("give a number of papers from 1 up")
			}
			m := a.meter("taxonomy")
			o.Workspace, o.Progress = a.workspace, m.update
			sum, err := taxonomy.Update(cmd.Context(), o)
			m.close()
			if err != nil {
				return err
			}
			return a.result(sum, func() error { return a.printf("%s", taxonomyText(sum)) })
		},
	}
	cmd.Flags().BoolVar(&o.Empty, "empty", false, "start from nothing, not from the shipped taxonomy")
	cmd.Flags().IntVar(&o.MinSupport, "min-support", 0, "papers that a leaf needs; the workspace remembers it (default 2)")
	return cmd
}

func taxonomyText(s taxonomy.Summary) string {
	return fmt.Sprintf("taxonomy %s: %s; %s below %s\n%s", s.Version, operationsText(s.Created, s.Updated, s.Merged, s.Deleted),
		display.Count(s.Candidates, "candidate"), display.Count(s.MinSupport, "paper"), censusText(s.Leaves))
}

func operationsText(created, updated, merged, deleted int) string {
	return fmt.Sprintf("%d created, %d updated, %d merged, %d deleted", created, updated, merged, deleted)
}

func censusText(census map[string]map[string]int) string {
	var text string
	for _, axis := range tree.Axes {
		n := census[axis]
		text += fmt.Sprintf("%8d  %s leaves: %d from literature, %d curated",
			n[tree.Literature]+n[tree.Curated]+n[tree.Person], axis, n[tree.Literature], n[tree.Curated])
		if n[tree.Person] > 0 {
			text += fmt.Sprintf(", %d from a person", n[tree.Person])
		}
		text += "\n"
	}
	return text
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
	var content bytes.Buffer
	if err := release.Write(&content); err != nil {
		return err
	}
	if err := disk.Replace(file, content.Bytes()); err != nil {
		return problem.Failed("cannot write %s: %w", file, err).Cure("name a file in a folder that you can write to")
	}
	return a.result(sum, func() error { return a.printf("%s%s", ingestText(ingested), taxonomyText(sum)) })
}
