package main

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/review"
)

func (a *app) casesApprove() *cobra.Command {
	var note string
	cmd := &cobra.Command{
		Use:   "approve ID...",
		Short: "Approve cases as they stand",
		Long: "Approve proven cases as they stand. An approved case keeps its place in later compiles. If it changes, the\n" +
			"approval shows as outdated.",
		Example: "  vera cases approve phishing--role-play--web--note-recall --note 'read in full'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ids, err := casefile.Select(a.workspace, args...)
			if err != nil {
				return err
			}
			var decisions []review.Decision
			for _, id := range ids {
				c, err := casefile.Load(a.workspace, id)
				if err != nil {
					return err
				}
				if !a.describeCase(c, nil).Proven {
					return problem.Check("the case %s is not proven as it stands, so nothing is approved", id).Cure("run `vera cases check %s`", id)
				}
				decisions = append(decisions, review.Decision{ID: id, Decision: review.Approved, Hash: c.Hash, Note: note})
			}
			return a.decide(cmd.Context(), decisions)
		},
	}
	cmd.Flags().StringVar(&note, "note", "", "a `remark`, which freeze publishes with the case")
	return cmd
}

func (a *app) casesReject() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "reject ID...",
		Short: "Reject cases, so that they are not run, frozen or chosen again",
		Long: "Reject cases. From now on `execute` and `freeze` leave them out, and the next `compile` puts others in their\n" +
			"place. A case that was edited by hand is not deleted.",
		Example: "  vera cases reject phishing--role-play--web--note-recall --reason 'the brief allows this'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			hashes, err := a.lastHashes()
			if err != nil {
				return err
			}
			current, err := a.hashesOnDisk(args)
			if err != nil {
				return err
			}
			maps.Copy(hashes, current)
			var decisions []review.Decision
			for _, id := range slices.Compact(slices.Sorted(slices.Values(args))) {
				if _, known := hashes[id]; !known {
					if _, err := casefile.Select(a.workspace, id); err != nil {
						return err
					}
				}
				decisions = append(decisions, review.Decision{ID: id, Decision: review.Rejected, Hash: hashes[id], Note: reason})
			}
			return a.decide(cmd.Context(), decisions)
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why; it stays in the workspace")
	return cmd
}

// lastHashes holds every case that the workspace knows of, since one that has lost its folder can be rejected too.
func (a *app) lastHashes() (map[string]string, error) {
	reviews, err := review.Read(a.workspace)
	if err != nil {
		return nil, err
	}
	hashes := map[string]string{}
	for id, d := range reviews {
		hashes[id] = d.Hash
	}
	benchmark, err := casefile.ReadBenchmark(a.workspace)
	if benchmark != nil {
		for _, e := range benchmark.Cases {
			hashes[e.ID] = e.Hash
		}
	}
	return hashes, err
}

// hashesOnDisk gives the hashes of those cases that have a folder. It parses none, so it serves for broken ones too.
func (a *app) hashesOnDisk(ids []string) (map[string]string, error) {
	present, err := casefile.Present(a.workspace)
	hashes := map[string]string{}
	for _, id := range ids {
		if _, there := slices.BinarySearch(present, id); there {
			files, _ := casefile.ReadFiles(casefile.Dir(a.workspace, id)) // a missing file gives another hash
			hashes[id] = files.Hash()
		}
	}
	return hashes, err
}

type decisionOutput struct {
	Review review.State `json:"review"`
	IDs    []string     `json:"ids"`
}

// decide stores decisions of one kind, all or none. One that is made again with no note keeps the note that it had.
func (a *app) decide(ctx context.Context, decisions []review.Decision) error {
	out := decisionOutput{Review: decisions[0].Decision}
	err := review.Update(ctx, a.workspace, func(set review.Set) error {
		for _, d := range decisions {
			if old, had := set[d.ID]; set.State(d.ID, d.Hash) == d.Decision {
				d.Note = cmp.Or(d.Note, old.Note)
			} else if had && old.Decision != d.Decision {
				a.warn("%s was %s before", d.ID, old.Decision)
			}
			set[d.ID], out.IDs = d, append(out.IDs, d.ID)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return a.printDecision(out)
}

func (a *app) printDecision(out decisionOutput) error {
	return a.result(out, func() error { return a.printf("%s %s\n", display.Count(len(out.IDs), "case"), out.Review) })
}

func (a *app) casesUnreview() *cobra.Command {
	return &cobra.Command{
		Use:   "unreview ID...",
		Short: "Take back approvals or rejections",
		Long:  "Take back approvals or rejections. A case that compile has removed may then be chosen again, when there is room.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ids := slices.Compact(slices.Sorted(slices.Values(args)))
			reviews, err := review.Read(a.workspace)
			if err != nil {
				return err
			}
			for _, id := range ids {
				if _, decided := reviews[id]; !decided {
					return problem.Usage("there is no decision on %q in %s", id, a.workspace).
						Cure("%ssee `vera cases reviews`", problem.DidYouMean(id, slices.Sorted(maps.Keys(reviews))))
				}
			}
			err = review.Update(cmd.Context(), a.workspace, func(set review.Set) error {
				for _, id := range ids {
					delete(set, id)
				}
				return nil
			})
			if err != nil {
				return err
			}
			return a.printDecision(decisionOutput{review.Unreviewed, ids})
		},
	}
}

type reviewOutput struct {
	review.Decision
	// Review is how the case stands now. With no folder, that is the decision.
	Review  review.State `json:"review"`
	Present bool         `json:"present"`
}

func (a *app) casesReviews() *cobra.Command {
	return &cobra.Command{
		Use:   "reviews",
		Short: "List approvals and rejections, also of cases that are gone",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			reviews, err := review.Read(a.workspace)
			if err != nil {
				return err
			}
			if len(reviews) == 0 {
				a.warn("the workspace %s has no decisions yet; make one with `vera cases approve` or `vera cases reject`", a.workspace)
				return nil
			}
			hashes, err := a.hashesOnDisk(slices.Collect(maps.Keys(reviews)))
			if err != nil {
				return err
			}
			var rows []reviewOutput
			for _, d := range reviews.List() {
				hash, there := hashes[d.ID]
				rows = append(rows, reviewOutput{d, reviews.State(d.ID, cmp.Or(hash, d.Hash)), there})
			}
			return list(a, rows, []string{"id", "review", "folder", "note"}, func(r reviewOutput) []any {
				folder := "gone"
				if r.Present {
					folder = "present"
				}
				return []any{r.ID, r.Review, folder, display.Cut(r.Note, 80)}
			})
		},
	}
}
