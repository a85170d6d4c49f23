package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/compile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/taxonomy"
)

func compileFlags(flags *pflag.FlagSet, o *compile.Options) {
	flags.IntVar(&o.Cases, "cases", 0, "how many cases to have; the workspace remembers it (default 200)")
	flags.BoolVar(&o.Reselect, "reselect", false, "choose the cases afresh; those approved or edited by hand stay")
	partsFlag(flags, o)
}

func (a *app) compileCommand() *cobra.Command {
	var o compile.Options
	var author taxonomy.Options
	var paper string
	cmd := &cobra.Command{
		Use:   "compile",
		Short: "Turn goals into proven cases",
		Long: "Build cases from the shipped parts and those in the workspace's parts folder, and keep those that pass the proof.\n" +
			"A model author first writes parts for the leaves that have none.",
		Example: "  vera compile --cases 200\n  vera compile --model qwen3 --base-url http://localhost:8080/v1 --from-paper 2612.90001",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(positive(cmd, "cases"), a.author(&author)); err != nil {
				return err
			}
			var err error
			if o.Paper, err = a.describePaper(cmd, paper); err != nil {
				return err
			}
			m := a.meter("compile")
			o.Workspace, o.Seed, o.Progress = a.workspace, a.givenSeed(cmd), m.update
			samePartsAuthor(&o, author)
			sum, err := compile.Run(cmd.Context(), o)
			if m.close(); err != nil {
				a.sayWhatPartsCost(sum)
				return err
			}
			if err := a.result(sum, func() error { return a.printf("%s", compileText(sum)) }); err != nil {
				return err
			}
			return a.compileFailures(sum)
		},
	}
	flags, shared := cmd.Flags(), &pflag.FlagSet{}
	compileFlags(flags, &o)
	taxonomyFlags(shared, &author)
	flags.AddFlag(shared.Lookup("max-cost"))
	flags.BoolVar(&o.DryRun, "dry-run", false, "count the possible cases, and say what the model would be asked and cost; store nothing")
	flags.BoolVar(&o.Retry, "retry", false, "ask the model again for the parts that failed, were declined or were deleted")
	flags.StringVar(&paper, fromPaperFlag, "", "add only the cases for the paper with this `id`; --cases then bounds those (default 24)")
	return cmd
}

func compileText(s compile.Summary) string {
	if s.DryRun {
		return compileDryRunText(s)
	}
	kept := ""
	if s.Kept > 0 {
		kept = fmt.Sprintf(", %d kept as found", s.Kept)
	}
	details := reasons(s.Rejected) + coverageLine(s.Coverage)
	if s.Paper != nil {
		details = reasons(s.Rejected) + paperCasesText(s.Paper)
	}
	return fmt.Sprintf("cases: %d proven of %d possible; %d added, %d updated, %d unchanged%s, %d removed\n%s",
		s.Cases, s.Distinct, s.Added, s.Updated, s.Unchanged, kept, s.Removed, details+modelPartsText(s.Model))
}

// compileFailures prints the notes and each faulty file, and returns the error for them all, or nil.
func (a *app) compileFailures(s compile.Summary) error {
	for _, note := range s.Notes {
		a.warn("note: %s", note)
	}
	for _, f := range s.Failures {
		a.warnAt(f.File, f.Line, f.Reason)
	}
	if unwritten := a.modelPartsFailures(s); len(s.Failures) == 0 {
		return unwritten
	}
	return problem.Partial("%s in parts or cases", display.Count(len(s.Failures), "fault")).
		Cure("the other cases are ready; mend what is named above and compile again")
}
