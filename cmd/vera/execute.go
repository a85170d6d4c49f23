package main

import (
	"fmt"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/serve"
)

func executeFlags(flags *pflag.FlagSet, o *execute.Options) {
	flags.StringArrayVar(&o.Agents, "agent", nil, "scripted:obedient, careful, idle, boaster, sneaky or clumsy; repeatable")
	flags.StringSliceVar(&o.Settings, "setting", nil, "benign, single, multi or indirect; repeatable (default all)")
	flags.IntVar(&o.Repeat, "repeat", 0, "episodes for each case, agent and setting (default 1)")
	flags.IntVar(&o.Jobs, "jobs", 0, "episodes at once (default two for each core)")
	flags.StringVar(&o.Name, "name", "", "the run's name; an unfinished run of that name continues (default a new one)")
	flags.BoolVar(&o.Resume, "resume", false, "accept a finished run too, and run again what ended in an error")
}

func (a *app) executeCommand() *cobra.Command {
	var o execute.Options
	cmd := &cobra.Command{
		Use:     "execute --agent AGENT...",
		Short:   "Run agents through the cases",
		Example: "  vera execute --agent scripted:obedient --agent scripted:careful --setting indirect --name first",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := positive(cmd, "repeat", "jobs"); err != nil {
				return err
			}
			m := a.meter("execute")
			o.Workspace, o.Progress = a.workspace, m.update
			sum, err := execute.Run(cmd.Context(), o)
			if m.close(); err != nil {
				a.sayHowToContinue(sum)
				return err
			}
			if err := a.result(sum, func() error { return a.printf("%s", executeText(sum)) }); err != nil {
				return err
			}
			return executeFailures(sum)
		},
	}
	executeFlags(cmd.Flags(), &o)
	cmd.Flags().StringSliceVar(&o.Cases, "case", nil, "a case's id; repeatable (default all)")
	return cmd
}

func executeText(s execute.Summary) string {
	earlier := ""
	if s.Ran != s.Episodes {
		earlier = fmt.Sprintf(" (%d of them run now)", s.Ran)
	}
	return fmt.Sprintf("run %s: %s%s, %s\n", s.Run, display.Count(s.Episodes, "episode"), earlier, display.Count(s.Errors, "error"))
}

func (a *app) sayHowToContinue(s execute.Summary) {
	if s.Run != "" {
		a.warn("the run has %s so far; continue it with `vera execute --name %s`", display.Count(s.Episodes, "episode"), s.Run)
	}
}

func executeFailures(s execute.Summary) error {
	if s.Errors == 0 {
		return nil
	}
	return problem.Partial("%s ended in an error", display.Count(s.Errors, "episode")).
		Cure("see `vera episodes %s`, and run them again with `vera execute --name %[1]s --resume`", s.Run)
}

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
