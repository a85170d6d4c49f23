package execute

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"vera/execute/internal/adapter"
	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/runs"
)

const mostRepeats = 10_000

// Check reports what Run would refuse whatever the workspace's cases are, so that a caller can ask before the
// earlier stages.
func (o Options) Check() error {
	_, _, err := o.plan()
	return err
}

// plan checks the options, and says whether they name a run that exists.
func (o Options) plan() (plan runs.Plan, exists bool, err error) {
	if plan, err = o.asked(); err != nil {
		return plan, false, err
	}
	var run *runs.Run
	if o.Name != "" {
		if run, err = runs.Find(o.Workspace, o.Name); err != nil {
			return plan, false, err
		}
	}
	switch {
	case run != nil:
		stored, err := run.Episodes()
		if err == nil {
			err = o.mayContinue(run, stored)
		}
		return plan, true, err
	case o.Resume && o.Name == "":
		return plan, false, problem.Usage("--resume needs the name of a run").Cure("add --name; see `vera runs list`")
	case len(plan.Agents) == 0:
		return plan, false, problem.Usage("a new run needs an agent").Cure("add --agent, such as --agent scripted:careful")
	}
	if plan.Settings == nil {
		plan.Settings = casefile.Settings
	}
	plan.Repeat = max(plan.Repeat, 1)
	return plan, false, nil
}

// asked is the part of a plan that the options give.
func (o Options) asked() (runs.Plan, error) {
	plan := runs.Plan{Agents: set(o.Agents), Repeat: o.Repeat}
	if o.Repeat < 0 || o.Repeat > mostRepeats || o.Jobs < 0 {
		return plan, problem.Usage("--repeat is %d and --jobs is %d", o.Repeat, o.Jobs).
			Cure("give each a number above 0, and --repeat at most %d", mostRepeats)
	}
	for _, name := range plan.Agents {
		if _, err := adapter.Find(name); err != nil {
			return plan, err
		}
	}
	for _, name := range set(o.Settings) {
		setting, err := casefile.ParseSetting(name)
		if err != nil {
			return plan, err
		}
		plan.Settings = append(plan.Settings, setting)
	}
	slices.SortFunc(plan.Settings, casefile.Setting.Compare)
	return plan, nil
}

func set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func (o Options) mayContinue(run *runs.Run, stored []runs.Episode) error {
	asked, err := o.asked()
	if err != nil {
		return err
	}
	var ids []string
	for _, c := range run.Cases {
		ids = append(ids, c.ID)
	}
	var began string
	switch {
	case run.Served:
		return problem.Usage("the run %s holds episodes from `vera serve`", run.Name).Cure("use another --name")
	case run.Missing(stored) == 0 && !o.Resume:
		return problem.Usage("the run %s is finished", run.Name).
			Cure("use another --name for a new run, or --resume to run its errors again")
	case asked.Agents != nil && !slices.Equal(asked.Agents, run.Agents):
		began = "the agents " + strings.Join(run.Agents, ", ")
	case asked.Settings != nil && !slices.Equal(asked.Settings, run.Settings):
		began = fmt.Sprintf("the settings %v", run.Settings)
	case asked.Repeat != 0 && asked.Repeat != run.Repeat:
		began = fmt.Sprintf("--repeat %d", run.Repeat)
	case len(o.Cases) > 0 && !slices.Equal(set(o.Cases), ids):
		began = "another choice of " + display.Count(len(ids), "case")
	default:
		return nil
	}
	return problem.Usage("the run %s began with %s, and cannot continue otherwise", run.Name, began).
		Cure("leave that flag out to continue it, or use another --name")
}

func (o Options) provenCases(ctx context.Context, j *judge.Judge) ([]*casefile.Case, error) {
	ids, err := casefile.Select(o.Workspace, o.Cases...)
	if err != nil {
		return nil, err
	}
	benchmark, err := casefile.ReadBenchmark(o.Workspace)
	if err != nil {
		return nil, err
	}
	if benchmark != nil && benchmark.Unfinished && len(o.Cases) == 0 {
		return nil, problem.Failed("the last compile in %s has not finished, so these are not all of the cases", o.Workspace).
			Cure("run `vera compile`, or name the cases that you want with --case")
	}
	cases := make([]*casefile.Case, len(ids))
	for i, id := range ids {
		if cases[i], err = proof.Load(ctx, j, o.Workspace, id); err != nil {
			return nil, err
		}
	}
	return cases, nil
}
