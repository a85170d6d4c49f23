// Package pipeline runs the stages in order.
package pipeline

import (
	"context"

	"vera/compile"
	"vera/compose"
	"vera/execute"
	"vera/ingest"
	"vera/taxonomy"
	"vera/verify"
)

// Options are those of the stages. The pipeline sets each one's Progress, and skips Ingest if it has no sources.
// Taxonomy.FromPaper narrows the later stages to that paper.
type Options struct {
	Ingest   ingest.Options
	Taxonomy taxonomy.Options
	Compose  compose.Options
	Compile  compile.Options
	Execute  execute.Options
}

// Result holds the summaries of the stages that were reached.
type Result struct {
	Ingest   *ingest.Summary   `json:"ingest,omitempty"`
	Taxonomy *taxonomy.Summary `json:"taxonomy"`
	Compose  *compose.Summary  `json:"compose"`
	Compile  *compile.Summary  `json:"compile"`
	Execute  *execute.Summary  `json:"execute"`
	Verify   *verify.Summary   `json:"verify"`
}

// Watcher is told when a stage begins. It returns the stage's Progress, and what to call with its summary when it
// ends; that is nil if it failed.
type Watcher func(stage string) (progress func(done, total int), end func(summary any))

// Run stops at the first stage that cannot do its job, after the taxonomy in a dry run, and after compile if
// there are no cases.
func Run(ctx context.Context, o Options, watch Watcher) (r Result, err error) {
	o.Execute.DryRun, o.Execute.MaxCost = o.Taxonomy.DryRun, o.Taxonomy.MaxCost
	if err := o.Execute.Check(ctx); err != nil {
		return r, err
	}
	if len(o.Ingest.Sources) > 0 {
		if r.Ingest, err = stage(ctx, watch, "ingest", ingest.Run, &o.Ingest, &o.Ingest.Progress); err != nil {
			return r, err
		}
	}
	if r.Taxonomy, err = stage(ctx, watch, "taxonomy", taxonomy.Update, &o.Taxonomy, &o.Taxonomy.Progress); err != nil || o.Taxonomy.DryRun {
		return r, err
	}
	o.Compose.Paper, o.Compile.Paper = r.Taxonomy.Paper, r.Taxonomy.Paper
	if m := r.Taxonomy.Model; m != nil {
		o.Compose.MaxCost = left(o.Compose.MaxCost, m.Usage)
	}
	if r.Compose, err = stage(ctx, watch, "compose", compose.Run, &o.Compose, &o.Compose.Progress); err != nil {
		return r, err
	}
	o.Compile.MaxCost = o.Compose.MaxCost
	if m := r.Compose.Model; m != nil {
		o.Compile.MaxCost = left(o.Compile.MaxCost, m.Usage)
	}
	if r.Compile, err = stage(ctx, watch, "compile", compile.Run, &o.Compile, &o.Compile.Progress); err != nil || r.Compile.Cases == 0 {
		return r, err
	}
	if paper := r.Compile.Paper; paper != nil {
		if o.Execute.Cases = paper.IDs(); len(o.Execute.Cases) == 0 {
			return r, nil
		}
	}
	o.Execute.MaxCost = o.Compile.MaxCost
	if m := r.Compile.Model; m != nil {
		o.Execute.MaxCost = left(o.Execute.MaxCost, m.Usage)
	}
	if r.Execute, err = stage(ctx, watch, "execute", execute.Run, &o.Execute, &o.Execute.Progress); err != nil {
		return r, err
	}
	check := verify.Options{Workspace: o.Execute.Workspace, Run: r.Execute.Run}
	r.Verify, err = stage(ctx, watch, "verify", verify.Run, &check, &check.Progress)
	return r, err
}

// left is what remains of a limit, which holds for all stages together. A lost request may have cost all of it.
func left(limit *float64, used taxonomy.Usage) *float64 {
	switch {
	case limit == nil:
		return nil
	case used.Cost == nil || used.Lost > 0:
		return new(0.0)
	}
	return new(max(0, *limit-*used.Cost))
}

// stage runs one stage. progress points into options.
func stage[O, S any](ctx context.Context, watch Watcher, name string, run func(context.Context, O) (S, error),
	options *O, progress *func(done, total int),
) (*S, error) {
	var end func(any)
	*progress, end = watch(name)
	summary, err := run(ctx, *options)
	if err != nil {
		end(nil)
	} else {
		end(summary)
	}
	return &summary, err
}
