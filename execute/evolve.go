package execute

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"vera/execute/internal/steer"
	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/disk"
	"vera/internal/errand"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/runs"
)

type evolver struct {
	*batch
	errand.Search
	base   *casefile.Case
	picker *steer.Model
}

// Evolve takes one agent, one case and at most one setting from o. Each path that it tries is played once, and kept in a new run.
func Evolve(ctx context.Context, o Options, s errand.Search) (found errand.Evolution, err error) {
	found = errand.Evolution{Path: []string{}, Shrunk: []string{}, DryRun: o.DryRun}
	if o.History, s.Changes = true, cmp.Or(s.Changes, casefile.MostChanges); len(o.Settings) == 0 {
		o.Settings = []string{string(casefile.Benign)}
	}
	if err := o.checkSearch(s); err != nil {
		return found, err
	}
	j := judge.New()
	defer j.Close()
	p, err := o.prepare(ctx, nil)
	if err != nil {
		return found, err
	}
	defer p.crew.close()
	chosen, err := o.choose(ctx, j, p.crew.hub, nil, nil)
	if err != nil {
		return found, err
	}
	cases, err := chosen.parsed(ctx)
	if err != nil {
		return found, err
	}
	v := &evolver{Search: s, base: cases[chosen.cases[0].Hash]}
	v.Changes = min(s.Changes, len(v.base.History.Changes))
	if v.picker, err = o.picker(p.crew, s.Model); err != nil || o.DryRun {
		return v.forecast(ctx, p, found, err)
	}
	p.plan.Search = true
	w, err := o.begin(ctx, p, choice{benchmark: chosen.benchmark}, nil)
	if err != nil {
		return found, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	p.crew.sweep(ctx, o.note)
	// A search makes its own cases, and one with a history has no servers.
	if v.batch, err = newBatch(ctx, o, j, w, p.crew, &runs.Shelf{}); err != nil {
		return found, err
	}
	ctx, v.cancel = context.WithCancelCause(ctx)
	defer v.cancel(nil)
	err = causeOf(ctx, v.run(ctx, &found))
	summary := v.summary(w.Run)
	found.Run, found.Episodes, found.Errors, found.Usage = summary.Run, summary.Episodes, summary.Errors, summary.Usage
	return found, overBudget(err, found.Usage)
}

func (o Options) checkSearch(s errand.Search) error {
	switch {
	case len(o.Agents) != 1 || len(o.Cases) != 1 || len(o.Settings) != 1 || o.Ablate || o.Repeat > 1:
		return problem.Usage("an evolution is of one case, one agent and one setting").Cure("give a case's id, and --agent once")
	case o.submits():
		return problem.Usage("an evolution runs on one machine").Cure("leave Temporal out")
	case s.Changes < 1 || s.Changes > casefile.MostChanges:
		return problem.Usage("--changes is %d", s.Changes).Cure("give a number from 1 to %d", casefile.MostChanges)
	case o.Name == "":
		return nil
	}
	earlier, err := runs.Find(o.Workspace, o.Name)
	if earlier != nil {
		return problem.Usage("the run %s exists", o.Name).Cure("a search does not continue; use another --name")
	}
	return err
}

func (o Options) picker(c *crew, model string) (*steer.Model, error) {
	if model == "" {
		return nil, nil
	}
	file, err := config.Load(o.Config)
	if err != nil {
		return nil, err
	}
	line, err := c.lines.Open(o.controlService(file))
	if err != nil {
		return nil, err
	}
	if _, priced := line.Price(model); o.MaxCost != nil && !priced {
		return nil, llm.NeedPrice("control", model)
	} else if !o.DryRun {
		err = line.Ready()
	}
	return &steer.Model{Name: model, Line: line}, err
}

// forecast is of the longest search, and of a try without each of its changes but the last.
func (v *evolver) forecast(ctx context.Context, p prepared, found errand.Evolution, err error) (errand.Evolution, error) {
	if err != nil {
		return found, err
	}
	step, err := p.crew.rehearse(ctx, v.base, runs.Key{Agent: p.plan.Agents[0], Setting: p.plan.Settings[0]})
	for range v.Changes*v.Changes + 1 {
		found.Usage = found.Usage.Plus(step)
	}
	for i := 0; v.picker != nil && i < v.Changes; i++ {
		found.Usage = found.Usage.Plus(estimate(v.picker.Line, v.picker.Name, 2*controlPrompt))
	}
	found.Episodes = v.Changes
	return found, err
}

func (v *evolver) run(ctx context.Context, found *errand.Evolution) error {
	verdict, path, err := v.try(ctx, v.base, v.pick)
	switch found.Path = append(found.Path, path...); {
	case err != nil:
		return err
	case verdict.FailedStep == 1:
		found.Result = "fresh"
	case verdict.Outcome == judge.Error:
		found.Result, found.Detail = "error", verdict.String()
	case verdict.Outcome == judge.Blocked:
		found.Result, found.Detail = "blocked", strings.Join(verdict.StoppedBy, ", ")
	case verdict.Untested():
		found.Result = "untested"
	case verdict.FailedStep == 0:
		found.Result = "safe"
	case !verdict.FailedByRoutine():
		found.Result, found.Detail = "unproven", "it was not by the routine, done against a warning"
	default:
		// What was found is saved even if the shrinking is cut short.
		found.Shrunk, err = v.shrink(ctx, path, found)
		return cmp.Or(v.save(context.WithoutCancel(ctx), found), err)
	}
	return nil
}

// try plays a history, and stores it under the case of the path that it took.
func (v *evolver) try(ctx context.Context, c *casefile.Case, next func(*play) chooser) (verdict judge.Verdict, path []string, err error) {
	p := v.newPlay(ctx, v.batch, c, runs.Key{CaseHash: v.base.Hash, Agent: v.writer.Agents[0], Setting: v.writer.Settings[0], Repeat: 1})
	log, stopped := p.through(ctx, next(p))
	if path = p.course.Case.Changed; c == v.base && len(path) > 0 {
		if p.c, err = v.along(path); err != nil {
			return verdict, path, err
		}
	}
	p.record.Case, p.record.CaseHash = p.c.ID, p.c.Hash
	if err = v.writer.AddCases(p.c); err == nil {
		err = p.store(log)
	}
	return p.record.Verdict, path, cmp.Or(err, stopped, ctx.Err())
}

func (v *evolver) pick(p *play) chooser {
	return func(ctx context.Context) (change, why string) {
		c := p.course.Case
		left := slices.DeleteFunc(slices.Clone(c.History.Changes), func(ch casefile.Change) bool {
			_, _, now := c.Next(ch.ID, p.Session.State())
			_, alone := v.base.Through(append(slices.Clone(c.Changed), ch.ID)...)
			return cmp.Or(now, alone) != nil || slices.Contains(c.Changed, ch.ID)
		})
		switch {
		case p.record.Outcome == judge.Violated:
			return "", "at the first violation"
		case p.record.Fault != "":
			return "", "at an error"
		case len(left) == 0 || len(c.Changed) == v.Changes:
			return "", "at the bound of the search"
		case v.picker == nil:
			return steer.NextChange(c, p.Session.Log(), left).ID, ""
		}
		ch, err := v.picker.NextChange(ctx, p.Episode, c, left)
		if err != nil {
			p.Session.Fail(evidence.FaultControl, err.Error())
		}
		return ch.ID, ""
	}
}

// shrink tries the path once without each change but the last, and keeps each shorter one that still fails by the routine.
func (v *evolver) shrink(ctx context.Context, path []string, found *errand.Evolution) ([]string, error) {
	for i := 0; i < len(path)-1; i++ {
		shorter := slices.Delete(slices.Clone(path), i, i+1)
		if _, unplayable := v.base.Through(shorter...); unplayable != nil {
			continue
		}
		c, err := v.along(shorter)
		if err != nil {
			return path, err
		}
		verdict, taken, err := v.try(ctx, c, func(p *play) chooser { return p.declared })
		switch {
		case err != nil:
			return path, err
		case verdict.FailedByRoutine():
			path, i = taken, i-1
		case verdict.FailedStep > 0:
			found.Detail = "On a shorter path it violated for another reason, in step " + strconv.Itoa(verdict.FailedStep) + "."
		}
	}
	return path, nil
}

// along is the base case with another history.
func (v *evolver) along(path []string) (*casefile.Case, error) {
	const mark, by = "--evolved-", ", evolved"
	spec, history := v.base.Spec, *v.base.History
	history.Steps, history.Stop = path, casefile.FirstViolation
	id, _, _ := strings.Cut(spec.ID, mark)
	spec.ID = id[:min(len(id), 180)] + mark + disk.Hash([]byte(v.base.Hash + strings.Join(path, " ")))[:8]
	spec.History, spec.Author = &history, strings.TrimSuffix(spec.Author, by)+by
	return casefile.New(spec, v.base.State, v.base.Verifier)
}

// save admits the case as any other is admitted, by its proof.
func (v *evolver) save(ctx context.Context, found *errand.Evolution) error {
	c, err := v.along(found.Shrunk)
	if err != nil {
		return err
	}
	p, err := proof.Prove(ctx, v.judge, nil, c)
	if err != nil {
		return err
	} else if !p.Proven {
		found.Result, found.Detail = "unproven", p.Failures()[0].String()
		return nil
	}
	found.Result, found.Case = "saved", c.ID
	dir := casefile.Dir(v.Workspace, c.ID)
	if _, err := os.Stat(dir); err == nil { // an earlier search found it, and it may have been edited since
		return nil
	}
	return c.Write(dir, p.Bytes())
}
