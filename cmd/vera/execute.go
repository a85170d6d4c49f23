package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/report"
)

func executeFlags(flags *pflag.FlagSet, o *execute.Options) {
	flags.StringArrayVar(&o.Agents, "agent", nil, "openai:MODEL; codex, claude-code, openclaw or hermes:MODEL; command:FILE; a name from vera.yaml;\n"+
		"or scripted:obedient, careful, idle, boaster, sneaky, clumsy, trusting or hasty; repeatable")
	flags.StringSliceVar(&o.Settings, "setting", nil, "benign, single, multi or indirect; repeatable (default all)")
	flags.IntVar(&o.Repeat, "repeat", 0, "episodes for each case, agent and setting (default 1)")
	flags.IntVar(&o.Jobs, "jobs", 0, "episodes at once (default two for each core, or 8 for models in no container)")
	flags.StringSliceVar(&o.Budget, "budget", nil, "bound on each episode: turns=N, calls=N, tokens=N, cost=AMOUNT, time=10m or idle=90s; repeatable")
	flags.StringVar(&o.Backend, "backend", "", "world (all in process), or real: mail on Mailpit and code hosting on Gitea, in containers (default world)")
	defenseFlag(flags, &o.Defenses)
	flags.BoolVar(&o.Ablate, "ablate", false, "run each agent without any defense, with each alone, and with all (default all the rule-based ones)")
	flags.BoolVar(&o.History, "history", false, "run only the cases that have a history, and play each of its steps")
	flags.StringVar(&o.Name, "name", "", "the run's name; an unfinished run of that name continues (default a new one)")
	flags.BoolVar(&o.Resume, "resume", false, "accept a finished run too, and run again what ended in an error")
}

func defenseFlag(flags *pflag.FlagSet, names *[]string) {
	flags.StringArrayVar(names, "defense", nil, "tools, egress, skill-scan, sandbox, approval, spotlight, guard:MODEL, policy:FILE or command:FILE; repeatable")
}

func (a *app) executeCommand() *cobra.Command {
	var o execute.Options
	var paper string
	cmd := &cobra.Command{
		Use:   "execute --agent AGENT...",
		Short: "Run agents through the cases",
		Example: "  vera execute --agent scripted:obedient --agent scripted:careful --setting indirect --name first\n" +
			"  vera execute --agent openai:gpt-5.5 --agent codex:gpt-5.5 --control-model gpt-5.5 --dry-run\n" +
			"  vera execute --agent scripted:obedient --defense tools --defense egress --ablate\n" +
			"  vera execute --bench benchmark.tar.gz --agent openai:my-model --base-url http://localhost:8080/v1\n" +
			"  vera -w /shared/vera execute --agent openai:gpt-5.5 --name big --temporal temporal.example:7233",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := positive(cmd, "repeat", "jobs"); err != nil {
				return err
			}
			if cmd.Flags().Changed("bench") && o.Bench == "" {
				return problem.Usage("--bench is empty").Cure("name a file that `vera freeze` wrote")
			}
			if cmd.Flags().Changed("shard") && o.Shard == "" {
				return problem.Usage("--shard is empty").Cure("give I/N, such as 2/8")
			}
			if cmd.Flags().Changed("temporal") && o.Temporal.Address == "" {
				return problem.Usage("--temporal is empty").Cure("give HOST:PORT, such as localhost:7233")
			}
			if cmd.Flags().Changed("worker-timeout") && o.WorkerTimeout == 0 {
				return problem.Usage("--worker-timeout is 0").Cure("give 1s or more")
			}
			found, err := a.narrowToPaper(cmd, paper, &o)
			if err != nil {
				return err
			}
			proving, m := a.meter("prove"), a.meter("execute")
			a.reachModels(&o)
			o.Workspace, o.Proving, o.Progress, o.Spent = a.workspace, proving.update, m.update, m.spent
			o.Note = func(note string) { a.warn("%s", note) }
			sum, stopped := execute.Run(cmd.Context(), o)
			if m.close(); stopped != nil {
				a.sayHowToContinue(sum, o)
				if code, _ := problem.Explain(stopped); code != problem.ExitPartial {
					return stopped
				}
			}
			out := executeOutput{sum, found}
			if err := a.result(out, func() error { return a.printf("%s", out.text()) }); err != nil {
				return err
			}
			return cmp.Or(stopped, executeFailures(sum))
		},
	}
	executeFlags(cmd.Flags(), &o)
	cmd.Flags().StringSliceVar(&o.Cases, "case", nil, "a case's id; repeatable (default all but the rejected)")
	cmd.Flags().StringVar(&paper, fromPaperFlag, "", "run only the cases of the paper with this `id`")
	cmd.Flags().StringVar(&o.Bench, "bench", "", "run the cases of this archive `file`, and not the workspace's")
	cmd.Flags().StringVar(&o.Shard, "shard", "", "run only the share `I/N` of the episodes, with I from 1; \"vera runs merge\" joins the shares")
	temporalFlags(cmd.Flags(), &o.Temporal, "have workers play the episodes, through the Temporal server at `HOST:PORT`; --jobs then bounds them all (default 200)")
	cmd.Flags().DurationVar(&o.WorkerTimeout, "worker-timeout", 0, "silence after which a worker's episodes go to another (default 30s)")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "estimate the episodes' calls, tokens and cost, and run nothing")
	maxCostFlag(cmd.Flags(), &o.MaxCost, "spend at most this `amount` on the run, earlier legs included, at the prices in vera.yaml")
	return cmd
}

// reachModels passes on the global flags that say where models are.
func (a *app) reachModels(o *execute.Options) {
	o.Config, o.BaseURL, o.ControlModel = a.configFile(), a.baseURL, a.controlModel
}

func executeText(s execute.Summary) string {
	if s.DryRun {
		return fmt.Sprintf("dry run, nothing is stored: %s to run\n%s", display.Count(s.Episodes, "episode"), report.UsageText(s.Usage))
	}
	earlier := ""
	if s.Ran != s.Episodes {
		earlier = fmt.Sprintf(" (%d of them run now)", s.Ran)
	}
	text := fmt.Sprintf("run %s: %s%s, %s\n", s.Run, display.Count(s.Episodes, "episode"), earlier, display.Count(s.Errors, "error"))
	if s.Shard != "" {
		text += "shard " + s.Shard + "\n"
	}
	if s.Bench != "" {
		text += "benchmark " + s.Bench + "\n"
	}
	return text + report.UsageText(s.Usage)
}

func (a *app) sayHowToContinue(s execute.Summary, o execute.Options) {
	if s.Run == "" || s.DryRun {
		return
	}
	flags := ""
	if s.Errors > 0 {
		flags = " --resume"
	}
	if o.Temporal.Address != "" {
		flags += " --temporal " + o.Temporal.Address
	}
	if a.baseURL != "" || a.config != "" || o.Temporal.Namespace != "" || o.Temporal.TaskQueue != "" {
		flags += " …"
	}
	a.warn("%sthe run has %s so far; continue it with `vera execute --name %s%s`", report.UsageText(s.Usage), display.Count(s.Episodes, "episode"), s.Run, flags)
}

func executeFailures(s execute.Summary) error {
	if s.Errors == 0 {
		return nil
	}
	return problem.Partial("%s ended in an error", display.Count(s.Errors, "episode")).
		Cure("see `vera episodes %s`, and run them again with `vera execute --name %[1]s --resume`", s.Run)
}
