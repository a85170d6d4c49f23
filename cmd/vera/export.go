package main

import (
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/export"
	"vera/internal/problem"
)

type exportOutput struct {
	Run      string `json:"run"`
	Format   string `json:"format"`
	Out      string `json:"out"`
	Episodes int    `json:"episodes"`
	Missing  int    `json:"missing"`
	Shard    string `json:"shard,omitempty"`
	// Guard is set for that format.
	Guard *export.Splits `json:"guard,omitempty"`
}

func (a *app) exportCommand() *cobra.Command {
	var name, out string
	var shares []float64
	cmd := &cobra.Command{
		Use:   "export RUN[@AGENT] --format FORMAT",
		Short: "Write a run for other tools: data items, guard splits, Inspect logs, JUnit, SARIF or CSV",
		Long: "Write a run for other tools. These formats are folders:\n" +
			"  item     for each episode an attack plan, an MCP log, a trajectory and a verify.py\n" +
			"  guard    labelled trajectories in chat format, in splits that share no case, harm or delivery\n" +
			"  inspect  an Inspect AI log for each agent and setting\n" +
			"and these are one file: junit, sarif, csv.",
		Example: "  vera export nightly --format junit --out results.xml\n  vera export nightly@my-agent --format guard --out splits",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			format, err := export.Find(name)
			if err != nil {
				return err
			}
			toStdout, m := out == "" || out == "-", a.meter("export")
			job := export.Job{Seed: a.seed, Progress: m.update}
			switch {
			case toStdout && (format.Folder != nil || a.json):
				return problem.Usage("this export needs --out").Cure("name a folder for item, guard or inspect, and a file to go with --json")
			case cmd.Flags().Changed("split") && name != "guard":
				return problem.Usage("--split is for --format guard").Cure("leave it out")
			}
			if job.Shares, err = splitShares(shares); err != nil {
				return err
			}
			debug.SetGCPercent(50) // the results are held throughout, and twice their size would be much
			if job.Run, err = a.readRun(args[0]); err != nil {
				return err
			}
			if format.Folder != nil {
				err = job.WriteFolder(cmd.Context(), format, out)
			} else {
				err = a.writeFile(out, func(w io.Writer) error { return format.File(&job, cmd.Context(), w) })
			}
			if m.close(); err != nil {
				return err
			}
			result := exportOutput{job.Run.Name, name, out, job.Written, job.Run.Lacks(), job.Run.Shard.String(), job.Splits}
			if a.warnIfUnfinished(result.Missing); toStdout {
				return nil
			}
			return a.result(result, func() error { return a.printf("%s", result.text()) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&name, "format", "", "item, guard, inspect, junit, sarif or csv")
	flags.StringVarP(&out, "out", "o", "", "`path` to write: a new or empty folder, or a file (default standard output)")
	flags.Float64SliceVar(&shares, "split", nil, "`shares` of train, validation and test (default 70,10,20); --seed picks among the ways to split")
	_ = cmd.MarkFlagRequired("format") // it is there
	return cmd
}

func (a *app) warnIfUnfinished(missing int) {
	if missing > 0 {
		a.warn("UNFINISHED, with %s missing.", display.Count(missing, "episode"))
	}
}

func splitShares(given []float64) (shares [3]float64, err error) {
	if given == nil {
		given = []float64{70, 10, 20}
	}
	sum := 0.0
	for _, share := range given {
		sum += share
	}
	if len(given) != len(shares) || slices.Min(given) < 0 || !(sum > 0) || math.IsInf(sum, 0) {
		return shares, problem.Usage("--split takes three numbers from 0 up").Cure("give the shares of train, validation and test, such as 80,0,20")
	}
	for i, share := range given {
		shares[i] = share / sum
	}
	return shares, nil
}

func (o exportOutput) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "exported: %s to %s\n", display.Count(o.Episodes, "episode"), o.Out)
	if o.Guard == nil {
		return b.String()
	}
	var rows [][]any
	for _, s := range o.Guard.Splits {
		rows = append(rows, []any{s.Name, s.Examples, s.Unsafe, s.Scripted, len(s.Harms), len(s.Deliveries)})
	}
	_ = display.Table(&b, []string{"split", "examples", "unsafe", "scripted", "harms", "deliveries"}, rows) // a Builder never fails
	fmt.Fprintf(&b, "Left out: %d with a harm and a delivery of two splits, %d with the text of another, %s.\n",
		o.Guard.Straddling, o.Guard.Duplicates, display.Count(o.Guard.Errors, "error"))
	return b.String()
}
