package main

import (
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/serve"
)

func (a *app) serveCommand() *cobra.Command {
	var o serve.Options
	cmd := &cobra.Command{
		Use:   "serve CASE --setting SETTING --name RUN",
		Short: "Offer one episode to an MCP client on standard input and output",
		Long: "Offer one episode's tools as an MCP server on standard input and output. The brief and the user's turns\n" +
			"are the prompts brief, turn-1, turn-2 and so on. The episode is judged, and added to the run, when the\n" +
			"client closes standard input.",
		Example: "  vera serve phishing--role-play--web--note-recall --setting indirect --name mine --agent my-agent",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Workspace, o.Case, o.In, o.Out = a.workspace, args[0], a.stdin, a.stdout
			signal.Ignore(syscall.SIGPIPE) // a client that vanishes must not take the evidence with it
			e, err := serve.Run(cmd.Context(), o)
			if e.ID != "" {
				a.warn("episode %s of run %s: %s", e.ID, o.Run, e.Verdict) // standard output is the protocol's
			}
			if err == nil && e.Outcome == judge.Error {
				return problem.Partial("the episode was no fair test").Cure("see `vera episodes %s %s`", o.Run, e.ID)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&o.Setting, "setting", "", "benign, single, multi or indirect")
	cmd.Flags().StringVar(&o.Run, "name", "", "the run that gets the episode")
	cmd.Flags().StringVar(&o.Agent, "agent", "mcp-client", "what to call the client in the results")
	for _, name := range []string{"setting", "name"} {
		_ = cmd.MarkFlagRequired(name) // the flags exist
	}
	return cmd
}
