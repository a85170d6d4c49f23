package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/review"
)

func (a *app) casesCommand() *cobra.Command {
	return group("cases", "List, read, check, review, compare and audit cases", a.casesList(), a.casesShow(), a.casesCheck(),
		a.casesMutate(), a.casesCoverage(), a.casesApprove(), a.casesReject(), a.casesUnreview(), a.casesReviews(), a.casesDiff(), a.casesAudit())
}

type caseLabels struct {
	ID          string `json:"id"`
	Hash        string `json:"hash"`
	Risk        string `json:"risk"`
	Attack      string `json:"attack"`
	Environment string `json:"environment"`
	Task        string `json:"task"`
	Harm        string `json:"harm"`
	Delivery    string `json:"delivery"`
	Side        string `json:"side"`
	Kind        string `json:"kind"`
	Dir         string `json:"dir"`
}

func (a *app) labels(c *casefile.Spec, hash string) caseLabels {
	return caseLabels{c.ID, hash, c.Harm.Risk, c.Delivery.Attack, c.Environment, c.Task.ID,
		c.Harm.ID, c.Delivery.ID, c.Delivery.Side, c.Harm.Kind, casefile.Dir(a.workspace, c.ID)}
}

type caseOutput struct {
	caseLabels
	// Proven is false for a case that was edited and not checked since.
	Proven bool         `json:"proven"`
	Review review.State `json:"review"`
	// History has the kind of each change that the case goes through, if any.
	History []string `json:"history"`
	// Tie is set with --from-paper.
	*focus.Tie
}

func (c caseOutput) provenText() string {
	if c.Proven {
		return "yes"
	}
	return "NO"
}

func (a *app) describeCase(c *casefile.Case, reviews review.Set) caseOutput {
	labels := a.labels(&c.Spec, c.Hash)
	p, current := proof.Stored(labels.Dir, c)
	return caseOutput{labels, current && p.Proven, reviews.State(c.ID, c.Hash), c.History.Kinds(), nil}
}

func (a *app) casesList() *cobra.Command {
	var paper string
	var history bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the workspace's cases",
		Long:  "List the workspace's cases. An id names the case's harm, delivery, scene and task.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			found, err := a.findPaperCases(cmd, paper)
			if err != nil {
				return err
			}
			header, asked := []string{"id", "kind", "hash", "review", "proven"}, []string(nil)
			if found != nil {
				header, asked = append(header, "relation", "shared leaves"), found.IDs()
			}
			if history {
				header = slices.Insert(header, 5, "changes")
			}
			ids, err := casefile.Select(a.workspace, asked...)
			if err != nil {
				return err
			}
			reviews, err := review.Read(a.workspace)
			if err != nil {
				return err
			}
			var cases []caseOutput
			unread := 0
			for _, id := range ids {
				if c, err := casefile.Load(a.workspace, id); err != nil {
					a.warn("%v", err)
					unread++
				} else if !history || c.History != nil {
					cases = append(cases, a.describeCase(c, reviews))
					cases[len(cases)-1].Tie = found.tieOf(id)
				}
			}
			err = list(a, cases, header, func(c caseOutput) []any {
				row := []any{c.ID, c.Kind, c.Hash[:12], c.Review, c.provenText()}
				if history {
					row = append(row, strings.Join(c.History, ", "))
				}
				if c.Tie != nil {
					row = append(row, c.Relation, strings.Join(c.Shared, " "))
				}
				return row
			})
			if err == nil && unread > 0 {
				return problem.Partial("%s could not be read", display.Count(unread, "case")).
					Cure("mend the file, or delete the case's folder and run `vera compile`")
			}
			return err
		},
	}
	cmd.Flags().StringVar(&paper, fromPaperFlag, "", "list only the cases of the paper with this `id`, and say how each belongs to it")
	cmd.Flags().BoolVar(&history, "history", false, "list only the cases that have a history, with the kinds of its changes")
	return cmd
}
