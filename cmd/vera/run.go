package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"vera/cmd/vera/internal/pipeline"
	"vera/compile"
	"vera/compose"
	"vera/execute"
	"vera/ingest"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/runs"
	"vera/taxonomy"
	"vera/verify"
)

// runOutput is the JSON of `vera run`.
type runOutput struct {
	Papers     int             `json:"papers"`
	Goals      int             `json:"goals"`
	Cases      int             `json:"cases"`
	Episodes   int             `json:"episodes"`
	Errors     int             `json:"errors"`
	ModelCalls int             `json:"model_calls"`
	Run        string          `json:"run"`
	Rates      []*report.Rate  `json:"rates"`
	Stages     pipeline.Result `json:"stages"`
	// With --from-paper, Goals, Cases and Rejected are the paper's.
	Rejected map[string]int        `json:"rejected"`
	Paper    *compile.PaperSummary `json:"paper,omitempty"`
}

func (a *app) runCommand() *cobra.Command {
	var o pipeline.Options
	var papers []string
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run every stage, from papers to a report",
		Long: "Run every stage, from papers to a report. With no flags it starts from the shipped taxonomy and runs\n" +
			"scripted:obedient and scripted:careful, with no key, network or Docker.",
		Example: "  vera run\n  vera run --empty --papers papers.jsonl --cases 200 --agent scripted:sneaky --name nightly",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(positive(cmd, "cases", "min-support", "repeat", "jobs"), namesPaper(cmd), a.author(&o.Taxonomy)); err != nil {
				return err
			}
			w := a.workspace
			o.Ingest = a.ingestOptions()
			o.Ingest.Sources, o.Taxonomy.Jobs = papers, o.Execute.Jobs
			o.Taxonomy.Workspace, o.Compose.Workspace, o.Compile.Workspace, o.Execute.Workspace = w, w, w, w
			sameAuthor(&o.Compose, o.Taxonomy)
			samePartsAuthor(&o.Compile, o.Taxonomy)
			o.Compile.Seed = a.givenSeed(cmd)
			// A run that continues has its own agents.
			if earlier, _ := runs.Find(w, o.Execute.Name); o.Execute.Agents == nil && earlier == nil {
				o.Execute.Agents = []string{"scripted:obedient", "scripted:careful"}
			}
			a.reachModels(&o.Execute)
			o.Execute.Note, o.Execute.Spent = func(note string) { a.warn("%s", note) }, func(u execute.Usage) { a.current.spent(u) }
			r, err := pipeline.Run(cmd.Context(), o, a.watch)
			switch {
			case err == nil && o.Taxonomy.DryRun:
				return a.result(r, func() error { return a.printf("%s", dryRunText(*r.Taxonomy)) })
			case err == nil:
				return a.endRun(cmd.Context(), r)
			case r.Execute != nil:
				a.sayHowToContinue(*r.Execute, o.Execute)
			case r.Taxonomy != nil:
				a.sayWhatRunSpent(r)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&papers, "papers", nil, "file, folder, id or URL of papers, as for ingest; repeatable")
	flags.StringVar(&o.Taxonomy.FromPaper, fromPaperFlag, "",
		"waive the support threshold for the paper with this `id`, and build and run its cases alone; --cases then bounds those (default 24)")
	taxonomyFlags(flags, &o.Taxonomy)
	flags.BoolVar(&o.Taxonomy.DryRun, "dry-run", false, "ingest the papers, say what the author would do or cost, and stop")
	compileFlags(flags, &o.Compile)
	executeFlags(flags, &o.Execute)
	return cmd
}

func dryRunText(s taxonomy.Summary) string {
	const agents = "`vera execute --dry-run` prices the agents, once there are cases.\n"
	if s.Model == nil {
		return taxonomyText(s) + agents
	}
	return taxonomyText(s) + "Goals take one more call for each new risk; `vera compose --dry-run` prices them once the taxonomy is stored.\n" +
		"Each missing part takes one too, and `vera compile --dry-run` prices those.\n" + agents
}

func (a *app) sayWhatRunSpent(r pipeline.Result) {
	a.sayWhatWasSpent(*r.Taxonomy)
	if r.Compose != nil {
		a.sayWhatGoalsCost(*r.Compose)
	}
	if r.Compile != nil {
		a.sayWhatPartsCost(*r.Compile)
	}
}

// watch shows a stage's bar, and then its summary in its place.
func (a *app) watch(stage string) (func(done, total int), func(summary any)) {
	m := a.meter(stage)
	a.current = m
	return m.update, func(summary any) {
		m.close()
		var text string
		switch s := summary.(type) {
		case ingest.Summary:
			text = ingestText(s)
		case taxonomy.Summary:
			text = taxonomyText(s)
		case compose.Summary:
			text = composeText(s)
		case compile.Summary:
			text = compileText(s)
		case execute.Summary:
			text = executeText(s)
		case verify.Summary:
			text = verifyText(s)
		default:
			return
		}
		// The reasons for what was rejected are in the report's funnel.
		headline, _, _ := strings.Cut(text, "\n")
		a.warn("%s", headline)
	}
}

// endRun prints the report, then every stage's failures, and returns the gravest.
func (a *app) endRun(ctx context.Context, r pipeline.Result) error {
	var failed error
	if r.Ingest != nil {
		failed = a.ingestFailures(*r.Ingest)
	}
	a.sayWhatRunSpent(r)
	failed = cmp.Or(failed, a.taxonomyFailures(*r.Taxonomy), a.composeFailures(*r.Compose), a.compileFailures(*r.Compile))
	out := runOutput{
		Papers: r.Taxonomy.Papers, Goals: r.Compose.Kept, Cases: r.Compile.Cases, ModelCalls: r.Taxonomy.ModelCalls + r.Compose.ModelCalls + r.Compile.ModelCalls,
		Rates: []*report.Rate{}, Stages: r, Rejected: r.Compile.Rejected, Paper: r.Compile.Paper,
	}
	var paperText string
	if out.Paper != nil {
		out.Cases, paperText = len(out.Paper.Cases), paperLeavesText(r.Taxonomy.Paper)+paperCasesText(out.Paper)
		if r.Execute == nil {
			return cmp.Or(a.result(out, func() error { return a.printf("%s", paperText) }), noPaperCases(r))
		}
		paperText += "\n"
	}
	if r.Execute == nil {
		return problem.Failed("there are no cases to run: %d goals, and none with a proven case", r.Compose.Kept).
			Cure("add papers on agent safety with --papers, or start a new workspace without --empty")
	}
	_, sum, err := a.readReport(ctx, r.Execute.Run)
	if err != nil {
		return err
	}
	out.ModelCalls += r.Execute.Usage.Calls
	out.Episodes, out.Errors, out.Run, out.Rates = r.Execute.Episodes, r.Execute.Errors, r.Execute.Run, sum.Rates
	err = a.result(out, func() error {
		a.warn("")
		return cmp.Or(a.printf("%s", paperText), sum.WriteText(a.stdout, report.Brief))
	})
	return cmp.Or(err, a.mismatches(*r.Verify), executeFailures(*r.Execute), failed)
}
