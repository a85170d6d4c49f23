package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/runs"
)

func (a *app) mergeCommand() *cobra.Command {
	var name string
	var allowMissing bool
	cmd := &cobra.Command{
		Use:   "merge RUN... --name RUN",
		Short: "Join the shards of a run",
		Long: "Copy the runs that `vera execute --shard I/N` made into one new run. Each is a name in this workspace, or the path\n" +
			"of a run's folder. Shards that overlap or are unlike are refused, and missing ones are named.",
		Example: "  vera runs merge part-1 part-2 part-3 --name nightly\n  vera runs merge from-nodes/*/runs/part --name nightly",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := runs.Merge(cmd.Context(), a.workspace, name, args, allowMissing)
			if err != nil {
				return err
			}
			text := fmt.Sprintf("run %s: %s from %s, %s%s\n", m.Run, display.Count(m.Episodes, "episode"), display.Count(m.Shards, "shard"),
				display.Count(m.Errors, "error"), unfinished(m.Missing))
			if err := a.result(m, func() error { return a.printf("%s", text) }); err != nil {
				return err
			}
			return executeFailures(execute.Summary{Run: m.Run, Errors: m.Errors})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the new run's name")
	cmd.Flags().BoolVar(&allowMissing, "allow-missing", false, "accept missing and unfinished shards, and make an unfinished run")
	_ = cmd.MarkFlagRequired("name") // it is there
	return cmd
}
