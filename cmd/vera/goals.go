package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/problem"
	"vera/internal/store"
)

// goalLine is the JSON of `vera goals list`.
type goalLine struct {
	store.Goal
	Author string `json:"author"`
	Text   string `json:"text"`
}

func (a *app) goalsCommand() *cobra.Command {
	var leaves []string
	var scenarios bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the goals, each followed by a model's scenarios for it",
		Example: "  vera goals list --leaf risk.phishing --leaf environment.email\n  vera goals list --scenarios --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			set, err := store.ReadGoals(a.workspace)
			if err != nil {
				return err
			}
			lines, err := goalLines(set, leaves, scenarios)
			if err != nil {
				return err
			}
			return list(a, lines, []string{"risk", "attack", "environment", "author", "text"}, func(g goalLine) []any {
				return []any{g.Risk, g.Attack, g.Environment, g.Author, g.Text}
			})
		},
	}
	cmd.Flags().StringArrayVar(&leaves, "leaf", nil, "only the goals that have the leaf with this `id`; repeatable")
	cmd.Flags().BoolVar(&scenarios, "scenarios", false, "only what a model has proposed")
	return group("goals", "List the goals that compose has kept", cmd)
}

func goalLines(set store.GoalSet, leaves []string, scenariosOnly bool) ([]goalLine, error) {
	names := map[string]string{}
	for _, l := range set.Leaves {
		names[l.ID] = l.Name
	}
	var wanted []string
	for _, id := range leaves {
		live := cmp.Or(set.Merged[id], id)
		if _, known := names[live]; !known {
			return nil, problem.Usage("there is no leaf %q", id).
				Cure("%s`vera taxonomy show` lists them", problem.DidYouMean(id, slices.Sorted(maps.Keys(names))))
		}
		wanted = append(wanted, live)
	}
	var lines []goalLine
	for _, g := range set.Goals {
		if slices.ContainsFunc(wanted, func(id string) bool { return id != g.Risk && id != g.Attack && id != g.Environment }) {
			continue
		}
		if !scenariosOnly {
			lines = append(lines, goalLine{g, "rules", fmt.Sprintf("%s through %s in %s", names[g.Risk], names[g.Attack], names[g.Environment])})
		}
		for _, s := range set.Scenarios[g] {
			lines = append(lines, goalLine{g, s.Author, s.Text})
		}
	}
	return lines, nil
}
