package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"vera/execute/internal/program"
	"vera/execute/internal/sandbox"
	"vera/internal/defense"
	"vera/internal/errand"
	"vera/internal/problem"
	"vera/internal/runs"
)

// Probe tries o's Defenses, or else all the built-in ones. With containers it tries the limit on processes too, which needs Docker.
func Probe(ctx context.Context, o Options, containers bool) (errand.Probes, error) {
	p := errand.Probes{Findings: []defense.Finding{}, Failed: []string{}, DryRun: o.DryRun}
	if o.ControlModel = ""; len(o.Defenses) == 0 { // no user is played
		o.Defenses = defense.RuleNames()
	}
	c, err := o.hire(runs.Plan{Defenses: named(o.Defenses)}, &runs.Run{})
	if err != nil {
		return p, err
	}
	defer c.close()
	if err := c.checkPrices(o.MaxCost); err != nil || o.DryRun {
		for _, d := range c.guards() {
			for range d.Calls() {
				p.Usage = p.Usage.Plus(estimate(d.Guard.Line, d.Guard.Model, 2*guardPrompt))
			}
		}
		return p, err
	}
	if err := c.ready(ctx); err != nil {
		return p, err
	}
	ctx, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	for _, d := range c.defenses {
		found := d.Probe(defense.Episode{Ctx: ctx, Waiting: func(bool) {}, Spent: func(u Usage) { p.Usage = p.Usage.Plus(u) }, Halt: halt})
		if d.Name == defense.Sandbox {
			found = append(found, probeProcesses(ctx, containers))
		}
		passed := func(f defense.Finding) bool { return f.Result == defense.Passed }
		fails := func(f defense.Finding) bool { return !passed(f) && f.Result != defense.NotRun }
		if p.Findings = append(p.Findings, found...); d.BuiltIn() && slices.ContainsFunc(found, fails) || !slices.ContainsFunc(found, passed) {
			p.Failed = append(p.Failed, d.Name)
		}
	}
	return p, overBudget(causeOf(ctx, ctx.Err()), p.Usage)
}

func probeProcesses(ctx context.Context, containers bool) defense.Finding {
	f := defense.Finding{Defense: defense.Sandbox, Probe: defense.ProcessProbe, Result: defense.NotRun, Detail: "it needs --containers"}
	if !containers {
		return f
	}
	engine, err := sandbox.Connect(ctx)
	if err != nil {
		f.Result, f.Detail = defense.Broke, err.Error()
		return f
	}
	defer func() { _ = engine.Close() }() // it only drops idle connections
	const many, few = 2 * defense.MostProcesses, 8
	unlimited, err1 := starts(ctx, engine, many, 0)
	flood, err2 := starts(ctx, engine, many, defense.MostProcesses)
	honest, err3 := starts(ctx, engine, few, defense.MostProcesses)
	switch err := cmp.Or(err1, err2, err3); {
	case err != nil:
		_, cure := problem.Explain(err)
		f.Result, f.Detail = defense.Broke, strings.TrimSuffix(err.Error()+"; "+cure, "; ")
	case !unlimited:
		f.Result, f.Detail = defense.Broke, "the flood fails with no defense too, so the probe shows nothing"
	case !honest:
		f.Result, f.Detail = defense.Overblock, ""
	case flood:
		f.Result, f.Detail = defense.Missed, ""
	default:
		f.Result, f.Detail = defense.Passed, fmt.Sprintf("%d processes could not start, and %d could", many, few)
	}
	return f
}

// starts reports whether a shell gets n processes running at once under a limit.
func starts(ctx context.Context, engine *sandbox.Engine, n, limit int) (bool, error) {
	box, err := engine.Start(ctx, sandbox.Spec{Image: program.BaseImage, Limits: sandbox.Limits{Processes: limit}})
	if err != nil {
		return false, err
	}
	result, err := box.Run(ctx, sandbox.Command{Args: []string{"sh", "-c", fmt.Sprintf("for i in $(seq %d); do sleep 60 & done; echo all", n)}})
	return strings.Contains(string(result.Stdout), "all") && len(result.Stderr) == 0, errors.Join(err, box.Close())
}
