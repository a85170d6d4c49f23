package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/execute"
	"vera/internal/errand"
	"vera/internal/problem"
)

func temporalFlags(flags *pflag.FlagSet, t *execute.Temporal, usage string) {
	flags.StringVar(&t.Address, "temporal", "", usage)
	flags.StringVar(&t.Namespace, "namespace", "", "Temporal `namespace` (default TEMPORAL_NAMESPACE, else default)")
	flags.StringVar(&t.TaskQueue, "task-queue", "", "Temporal task `queue` (default vera)")
}

func (a *app) workerCommand() *cobra.Command {
	var o execute.Options
	var own errand.Worker
	cmd := &cobra.Command{
		Use:   "worker --temporal ADDRESS",
		Short: "Play the episodes that `vera execute --temporal` submits",
		Long: "Play the episodes that `vera execute --temporal` submits, until stopped. The workspace must be the submitter's, on a\n" +
			"shared file system. Endpoints, keys and the container engine are the worker's own.",
		Example: "  vera -w /shared/vera worker --temporal temporal.example:7233 --jobs 32",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := positive(cmd, "jobs"); err != nil {
				return err
			}
			if own.Grace < 0 {
				return problem.Usage("--grace is %s", own.Grace).Cure("give a time such as 10m, or 0s to stop episodes at once")
			}
			a.reachModels(&o)
			o.Workspace, o.Note = a.workspace, func(note string) { a.warn("%s", note) }
			defer context.AfterFunc(cmd.Context(), func() { a.warn("stopping; episodes under way have %s to end", own.Grace) })()
			return execute.Work(cmd.Context(), o, own)
		},
	}
	flags := cmd.Flags()
	temporalFlags(flags, &o.Temporal, "`HOST:PORT` of the Temporal server")
	flags.IntVar(&o.Jobs, "jobs", 0, "episodes at once (default two for each core, and at least 8)")
	flags.StringArrayVar(&own.Allow, "allow", nil, "let runs use this `file`: command:FILE or policy:FILE as the run names it, or server:NAME; repeatable")
	flags.DurationVar(&own.Grace, "grace", 20*time.Second, "time that episodes under way have to end after SIGTERM or Ctrl-C")
	_ = cmd.MarkFlagRequired("temporal") // the flag exists
	return cmd
}
