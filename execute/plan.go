package execute

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"vera/internal/archive"
	"vera/internal/casefile"
	"vera/internal/defense"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/runs"
)

const mostRepeats = 10_000

// Check reports what Run would refuse whatever the cases are, so that a caller can ask before the
// earlier stages.
func (o Options) Check(ctx context.Context) error {
	p, err := o.prepare(ctx, nil)
	if err == nil {
		p.crew.close()
	}
	return err
}

// prepared is a run that nothing but its cases can keep from beginning. Close its crew when done.
type prepared struct {
	plan    runs.Plan
	earlier *runs.Run // nil for a new run
	crew    *crew
}

func (o Options) prepare(ctx context.Context, bench *archive.Archive) (p prepared, err error) {
	if p.plan, p.earlier, err = o.plan(bench); err != nil {
		return p, err
	}
	if p.earlier != nil {
		p.plan = p.earlier.Plan
	}
	if p.crew, err = o.hire(p.plan, p.earlier); err != nil {
		return p, err
	}
	if p.earlier == nil {
		p.crew.describe(&p.plan)
	}
	// Other settings are named before the missing key that they may lead to, and another image once it is known.
	matches := func() error {
		if p.earlier == nil {
			return nil
		}
		return p.crew.matches(p.earlier)
	}
	if err = cmp.Or(matches(), p.crew.checkPrices(o.MaxCost)); err == nil && !o.DryRun && !o.submits() {
		err = cmp.Or(p.crew.ready(ctx), matches())
	}
	if o.submits() && p.earlier != nil { // a submitter has no engine to ask
		for name, a := range p.crew.agents {
			a.Setup.Image = p.earlier.Setups[name].Image
		}
	}
	if err != nil {
		p.crew.close()
	}
	return p, err
}

// plan checks the options, and returns the run that they name if it exists. bench may be nil.
func (o Options) plan(bench *archive.Archive) (plan runs.Plan, run *runs.Run, err error) {
	if plan, err = o.asked(); err != nil {
		return plan, nil, err
	}
	if o.Name != "" {
		if run, err = runs.Find(o.Workspace, o.Name); err != nil {
			return plan, nil, err
		}
	}
	switch {
	case run != nil:
		stored, err := run.Episodes()
		if err == nil {
			err = o.mayContinue(run, stored, bench)
		}
		return plan, run, err
	case o.Resume && o.Name == "":
		return plan, nil, problem.Usage("--resume needs the name of a run").Cure("add --name; see `vera runs list`")
	case len(plan.Agents) == 0:
		return plan, nil, problem.Usage("a new run needs an agent").Cure("add --agent, such as --agent scripted:careful")
	}
	if plan.Settings == nil {
		plan.Settings = casefile.Settings
	}
	if bench != nil {
		plan.Bench = bench.Hash
	}
	if plan.Repeat = max(plan.Repeat, 1); plan.Ablation && plan.Defenses == nil {
		plan.Defenses = named(defense.RuleNames())
	}
	return plan, nil, nil
}

// asked is the part of a plan that the options give.
func (o Options) asked() (runs.Plan, error) {
	shard, err := runs.ParseShard(o.Shard)
	plan := runs.Plan{Agents: set(o.Agents), Repeat: o.Repeat, Defenses: named(o.Defenses), Ablation: o.Ablate, History: o.History, Shard: shard}
	if err = cmp.Or(err, o.checkSubmission()); err != nil {
		return plan, err
	}
	if o.Repeat < 0 || o.Repeat > mostRepeats || o.Jobs < 0 {
		return plan, problem.Usage("--repeat is %d and --jobs is %d", o.Repeat, o.Jobs).
			Cure("give each a number above 0, and --repeat at most %d", mostRepeats)
	}
	if !slices.Contains([]string{"", runs.InProcess, runs.Real}, o.Backend) {
		return plan, problem.Usage("there is no back end %q", o.Backend).Cure("use %s or %s", runs.InProcess, runs.Real)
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

func named(names []string) (defenses []runs.Defense) {
	for _, name := range defense.Order(names) {
		defenses = append(defenses, runs.Defense{Name: name})
	}
	return defenses
}

func set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func (o Options) mayContinue(run *runs.Run, stored []runs.Episode, bench *archive.Archive) error {
	asked, err := o.asked()
	if err != nil {
		return err
	}
	switch {
	case run.Served:
		return problem.Usage("the run %s holds episodes from `vera serve`", run.Name).Cure("use another --name")
	case run.Search:
		return problem.Usage("the run %s holds episodes from `vera evolve`", run.Name).Cure("use another --name")
	case run.Missing(stored) == 0 && !o.Resume && !run.Outstanding():
		return problem.Usage("the run %s is finished", run.Name).
			Cure("use another --name for a new run, or --resume to run its errors again")
	}
	if began := cmp.Or(o.otherCases(run, bench), o.otherPlan(asked, run)); began != "" {
		return problem.Usage("the run %s began with %s, and cannot continue otherwise", run.Name, began).
			Cure("leave that flag out to continue it, or use another --name")
	}
	return nil
}

// otherCases and otherPlan say what a run began with, if the options ask for something else.
func (o Options) otherCases(run *runs.Run, bench *archive.Archive) (began string) {
	ids, asked := caseIDs(run), set(o.Cases)
	if run.History { // those with none were left out
		asked = slices.DeleteFunc(asked, func(id string) bool {
			c, err := casefile.Load(o.Workspace, id)
			return err == nil && c.History == nil
		})
	}
	switch {
	case bench != nil && run.Bench == "":
		began = "the workspace's cases"
	case bench != nil && run.Bench != bench.Hash:
		began = "the benchmark " + run.Bench
	case o.History && !run.History:
		began = "no --history"
	case len(o.Cases) > 0 && !slices.Equal(asked, ids):
		began = "another choice of " + display.Count(len(ids), "case")
	}
	return began
}

func (o Options) otherPlan(asked runs.Plan, run *runs.Run) (began string) {
	switch {
	case asked.Agents != nil && !slices.Equal(asked.Agents, run.Given()):
		began = "the agents " + strings.Join(run.Given(), ", ")
	case asked.Defenses != nil && !slices.Equal(asked.DefenseNames(), run.DefenseNames()):
		began = cmp.Or(strings.Join(run.DefenseNames(), ", "), "nothing") + " as its defense"
	case asked.Ablation && !run.Ablation:
		began = "no --ablate"
	case asked.Settings != nil && !slices.Equal(asked.Settings, run.Settings):
		began = fmt.Sprintf("the settings %v", run.Settings)
	case o.Backend != "" && o.Backend != run.Backend():
		began = "--backend " + run.Backend()
	case asked.Repeat != 0 && asked.Repeat != run.Repeat:
		began = fmt.Sprintf("--repeat %d", run.Repeat)
	case o.Shard != "" && run.Shard == runs.Shard{}:
		began = "no --shard"
	case o.Shard != "" && asked.Shard != run.Shard:
		began = "--shard " + run.Shard.String()
	}
	return began
}

func shardName(plan runs.Plan) string {
	if plan.Shard == (runs.Shard{}) {
		return ""
	}
	return plan.Shard.String()
}

func caseIDs(run *runs.Run) []string {
	var ids []string
	for _, c := range run.Cases {
		ids = append(ids, c.ID)
	}
	return ids
}
