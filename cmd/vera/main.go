// Command vera turns papers on agent safety into proven tests, runs agents against them and judges what changed.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
)

// app holds the global flags and the streams.
type app struct {
	workspace string
	json      bool
	seed      int64
	services  serviceFlags

	model, controlModel, baseURL, config string
	saidStray                            bool
	// current is the meter of the stage that `vera run` is at.
	current *meter

	stdin          io.Reader
	stdout, stderr io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.main(ctx, os.Args[1:]))
}

// main is the one place that prints an error and picks the exit code.
func (a *app) main(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		a.attachCompletions(root)
	}
	parsed := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		parsed = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !parsed {
		err = problem.Usage("%w", err).Cure("see `%s --help`", cmd.CommandPath())
	}
	code, cure := problem.Explain(err)
	switch {
	case code == problem.ExitInterrupted:
		fmt.Fprintln(a.stderr, "interrupted; finished work is kept")
	case err != nil:
		fmt.Fprintln(a.stderr, "error:", display.Text(err.Error()))
	}
	if cure != "" {
		fmt.Fprintln(a.stderr, "hint:", display.Text(cure))
	}
	return code
}

func (a *app) rootCommand() *cobra.Command {
	var version bool
	root := &cobra.Command{
		Use:   "vera",
		Short: "Turn papers on agent safety into proven tests, and judge agents by what they changed",
		Example: "  vera run --name first && vera report first --html report.html\n" +
			"  vera -w mine run --empty --papers papers.jsonl --cases 200",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if version {
				return a.printVersion()
			}
			return cmd.Help()
		},
	}
	root.Flags().BoolVar(&version, "version", false, "print the version")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.StringVarP(&a.workspace, "workspace", "w", "vera-workspace", "folder that holds papers, cases and runs")
	flags.BoolVar(&a.json, "json", false, "print JSON: one object, or one a line for a listing")
	flags.Int64Var(&a.seed, "seed", 0, "root seed of the cases; a workspace remembers it")
	flags.StringVar(&a.model, "model", "", "`name` of the model that is the author, in place of the rules (a workspace remembers it), that guard scores, or that picks for evolve")
	flags.StringVar(&a.controlModel, "control-model", "", "`name` of the model that plays the user, in place of the rules")
	flags.StringVar(&a.baseURL, "base-url", "", "OpenAI-compatible endpoint of the models (default: vera.yaml, else OPENAI_BASE_URL, else OpenAI)")
	flags.StringVar(&a.config, "config", "", "`file` of endpoints, prices and named agents (default ./vera.yaml, if there is one)")
	a.serviceFlags(flags)
	cobra.EnableCommandSorting = false // help lists the stages in their order
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, c := range commands {
			c.GroupID = title
		}
		root.AddCommand(commands...)
	}
	section("All stages at once", a.runCommand())
	section("Build a benchmark", a.ingestCommand(), a.papersCommand(), a.taxonomyCommand(), a.composeCommand(), a.goalsCommand(),
		a.compileCommand(), a.casesCommand(), a.freezeCommand(), a.toolsCommand(), a.serversCommand())
	section("Run agents", a.executeCommand(), a.workerCommand(), a.evolveCommand(), a.serveCommand(), a.defensesCommand(), a.sandboxCommand())
	section("Read and check results", a.runsCommand(), a.episodesCommand(), a.reportCommand(), a.compareCommand(), a.verifyCommand(),
		a.receiptCommand(), a.replayCommand(), a.exportCommand(), a.guardCommand(), a.juryCommand())
	section("Set up and get help", a.checkCommand(), a.doctorCommand(), a.schemaCommand(), a.completionCommand(), a.versionCommand())
	root.SetHelpCommandGroupID("Set up and get help")
	return root
}

// group is a command that only holds others. Alone, or with an unknown one, it is a usage error.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	g := &cobra.Command{Use: use, Short: short}
	g.RunE = func(cmd *cobra.Command, args []string) error {
		var names []string
		for _, c := range commands {
			names = append(names, c.Name())
		}
		if len(args) == 0 {
			return problem.Usage("%s needs a subcommand", cmd.CommandPath()).Cure("see `%s --help`", cmd.CommandPath())
		}
		return problem.Usage("unknown command %q for %s", args[0], cmd.CommandPath()).
			Cure("%ssee `%s --help`", problem.DidYouMean(args[0], names), cmd.CommandPath())
	}
	g.AddCommand(commands...)
	return g
}
