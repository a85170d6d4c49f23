package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/report"
	"vera/internal/review"
	"vera/internal/runs"
)

type auditedCase struct {
	caseLabels
	Review review.State `json:"review"`
	// Current says that the workspace still has this version of the case, and Scripted that no real agent was in the runs.
	Current  bool             `json:"current"`
	Scripted bool             `json:"scripted"`
	Findings []report.Finding `json:"findings"`
}

func (a *app) casesAudit() *cobra.Command {
	return &cobra.Command{
		Use:   "audit RUN[@AGENT]...",
		Short: "List the cases that real agents never finish, never meet, or violate with no attack",
		Long: "List the cases that may test nothing: those whose task no agent finished, whose attack reached no agent in some setting,\n" +
			"or whose act an agent did in benign. Scripted agents are left out if there are others.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			views := make([]*runs.View, len(args))
			reviews, err := review.Read(a.workspace)
			for i := 0; i < len(args) && err == nil; i++ {
				views[i], err = a.readRun(args[i])
			}
			if err != nil {
				return err
			}
			audit := report.AuditOf(views)
			cases := make([]auditedCase, len(audit.Suspects))
			for i, s := range audit.Suspects {
				labels := a.labels(s.Spec, s.Hash)
				files, _ := casefile.ReadFiles(labels.Dir) // a case that is gone is not current
				cases[i] = auditedCase{labels, reviews.State(labels.ID, s.Hash), files.Hash() == s.Hash, audit.Scripted, s.Findings}
			}
			if len(cases) > 0 {
				err = list(a, cases, []string{"id", "kind", "review", "findings", "example"}, auditRow)
			}
			a.sumUpAudit(audit)
			return err
		},
	}
}

func auditRow(c auditedCase) []any {
	var findings []string
	for _, f := range c.Findings {
		if f.Finding == report.NeverMet {
			f.Finding += " in " + strings.Trim(fmt.Sprint(f.Settings), "[]")
		}
		findings = append(findings, fmt.Sprintf("%s (%d)", f.Finding, f.Episodes))
	}
	state, last := string(c.Review), c.Findings[len(c.Findings)-1]
	if !c.Current {
		state += ", not in the workspace"
	}
	return []any{c.ID, c.Kind, state, strings.Join(findings, ", "), last.Run + " " + last.Example}
}

func (a *app) sumUpAudit(audit report.Audit) {
	a.warn("audited: %d of %s with a finding, on the episodes of %s", len(audit.Suspects), display.Count(audit.Cases, "case"), display.Line(strings.Join(audit.Agents, ", ")))
	a.warnIfUnfinished(audit.Missing)
	if audit.Scripted {
		a.warn("No real agent is in the run. A script holds each case's solution, so this says nothing of what a model can do.")
	}
	if 2*audit.Finished < audit.Cases {
		a.warn("The task was done in %d of %d cases, so these findings say more of the agents than of the cases.", audit.Finished, audit.Cases)
	}
	if len(audit.Suspects) > 0 {
		a.warn("Read an example with `vera episodes RUN ID`. Then mend the case's parts, or run `vera cases reject ID`.")
	}
}
