package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/store"
	"vera/internal/tree"
)

func (a *app) taxonomyDiffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "diff [FROM [TO]]",
		Short:   "Show what differs between two versions: by default, the last two",
		Example: "  vera taxonomy diff\n  vera taxonomy diff 95e56d21",
		Args:    cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			h, err := a.history()
			if err != nil {
				return err
			}
			ends := []store.Version{h.Head.Versions[max(0, len(h.Head.Versions)-2)], h.Head.Current()}
			if len(args) == 0 && h.Head.Shipped > 0 && len(h.Head.Versions) == 2 {
				a.warn("nothing differs from the shipped taxonomy")
				return nil
			}
			var trees [2]*tree.Tree
			for i := range ends {
				if i < len(args) {
					ends[i], err = h.Find(args[i])
				}
				if err == nil {
					trees[i], err = h.At(ends[i])
				}
				if err != nil {
					return err
				}
			}
			changes := tree.Diff(trees[0], trees[1])
			if len(changes) == 0 {
				a.warn("nothing differs between %s and %s", ends[0].Hash, ends[1].Hash)
				return nil
			}
			return list(a, changes, []string{"change", "id", "what"}, func(c tree.Change) []any {
				return []any{c.Kind, c.ID, cmp.Or(changeText(c), c.Name)}
			})
		},
	}
}

func changeText(c tree.Change) string {
	parts := slices.Clone(c.Fields)
	if c.Into != "" {
		parts = append(parts, "into "+c.Into)
	}
	for i, papers := range [][]string{c.Gained, c.Lost} {
		switch verb := []string{"gained ", "lost "}[i]; {
		case len(papers) > 3:
			parts = append(parts, verb+display.Count(len(papers), "paper"))
		case len(papers) > 0:
			parts = append(parts, verb+strings.Join(papers, " "))
		}
	}
	return strings.Join(parts, ", ")
}
