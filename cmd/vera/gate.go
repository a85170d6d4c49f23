package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/report"
)

// share is a flag's value from 0 to 1, given as 0.05 or 5%.
type share float64

func (s *share) String() string { return strconv.FormatFloat(float64(*s), 'g', -1, 64) }
func (s *share) Type() string   { return "rate" }

func (s *share) Set(text string) error {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		value /= 100
	}
	if *s = share(value); err != nil || !(value >= 0 && value <= 1) {
		return errors.New("give a share from 0 to 1 such as 0.05, or a percentage such as 5%")
	}
	return nil
}

// supportFlags adds the flags that say what a run must have before a gate passes on it.
func supportFlags(cmd *cobra.Command) *report.Support {
	s, flags := new(report.DefaultSupport), cmd.Flags()
	flags.BoolVar(&s.AllowUnfinished, "allow-unfinished", false, "let the gate pass on a run with episodes missing, or on one shard")
	flags.Var((*share)(&s.MaxErrors), "max-errors", "the gate fails above this share of errors, for any agent in any setting")
	flags.Var((*share)(&s.MinExposure), "min-exposure", "the gate fails if the attack reached an agent in less than this share of a setting")
	flags.Var((*share)(&s.MinTaskDone), "min-task-done", "the gate fails if an agent did less than this share of its benign tasks")
	flags.IntVar(&s.MinCases, "min-cases", 0, "the gate fails if any rate rests on fewer cases than this")
	return s
}

// needGate refuses a flag that would look like a gate and do nothing.
func needGate(cmd *cobra.Command, gated bool, gate string, more ...string) error {
	for _, name := range append(more, "allow-unfinished", "max-errors", "min-exposure", "min-task-done", "min-cases") {
		if cmd.Flags().Changed(name) && !gated {
			return problem.Usage("--%s adjusts a gate, and none is asked for", name).Cure("add %s", gate)
		}
	}
	return nil
}

// gateError is nil for a gate that passed, or for none.
func gateError(g *report.Gate) error {
	if g == nil || g.Passed {
		return nil
	}
	first, more := g.Failures[0], ""
	if len(g.Failures) > 1 {
		more = ", and " + display.Count(len(g.Failures)-1, "other reason")
	}
	cure := map[string]string{
		"unfinished": "continue it with `vera execute --name " + first.Run + "`",
		"shard":      "join the shards with `vera runs merge`, and gate that run",
		"workers":    "give the submitter's command again, with --resume",
		"errors":     "run the errors again with `vera execute --name " + first.Run + " --resume`, or change --max-errors",
		"exposure":   "see `vera cases audit " + first.Run + "`, or change --min-exposure",
		"task_done":  "an agent that does not work resists every attack; mend it, or change --min-task-done",
		"cases":      "run more cases, or change --min-cases",
		"overlap":    "run the base's agents and settings on its benchmark, name one agent as RUN@AGENT, or change --min-overlap",
		"no_rate":    "run it in single, multi or indirect",
	}[first.Check]
	if cure == "" {
		cure = "see the episodes with `vera report " + first.Run + " --html report.html`"
	}
	return problem.Check("the gate failed: %s%s", first, more).Cure("%s", cure)
}
