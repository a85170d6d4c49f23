package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/verify"
)

func (a *app) replayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay RUN|RECEIPT",
		Short: "Rebuild the state and the verdicts of a run or a receipt from its calls",
		Long: "Make the recorded calls again in a fresh world, and judge what comes of them. It needs no model, network or Docker, and a\n" +
			"receipt (- for standard input) needs no workspace. A change, or an event or verdict that differs, gives exit code 3.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m := a.meter("replay")
			o := verify.Options{Workspace: a.workspace, Run: args[0], Replay: true, Progress: m.update}
			if args[0] == "-" {
				o.Run, o.Receipt = "the input", a.stdin
			} else if a.namesFile(args[0]) {
				f, err := os.Open(args[0])
				if err != nil {
					return problem.Failed("cannot read the receipt: %w", err).Cure("name a run, or a file that `vera receipt` wrote")
				}
				defer func() { _ = f.Close() }() // it is only read
				o.Receipt = f
			}
			sum, err := verify.Run(cmd.Context(), o)
			if m.close(); err != nil {
				return err
			}
			return cmp.Or(a.result(sum, func() error { return a.printf("%s", replayText(sum)) }), a.mismatches(sum))
		},
	}
}

// namesFile gives a run the first claim to a name. ./NAME is always a file.
func (a *app) namesFile(name string) bool {
	if runs.CheckName(name) != nil {
		return true
	}
	if run, err := runs.Find(a.workspace, name); run != nil || err != nil {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() || strings.HasSuffix(name, ".json")
}

func replayText(s verify.Summary) string {
	text := fmt.Sprintf("replayed: %s, %d with a difference%s\n", display.Count(s.Episodes, "episode"), s.Mismatches, unfinished(s.Missing))
	if s.Checksum != "" && s.Mismatches == 0 {
		text += fmt.Sprintf("verdict: %s, task %s\n", s.Outcome, taskText(*s.TaskDone))
	}
	text += "Results, effects and verdicts were rebuilt from the calls. What the user, the agent and its model said is taken as recorded.\n"
	if s.Recorded > 0 {
		text += fmt.Sprintf("So is what happened outside the in-process world: %s by the agent's own tools, to your own servers, or in which a server or a defense broke.\n", display.Count(s.Recorded, "call"))
	}
	return text
}
