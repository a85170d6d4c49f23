package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

// history returns the workspace's taxonomy. Before its first update that is the shipped one, with a note.
func (a *app) history() (tree.History, error) {
	return store.View(a.workspace, func(s *store.Store) (tree.History, error) {
		if _, started, err := s.Head(); err == nil && !started {
			a.warn("this is the shipped taxonomy; the workspace %s has none until `vera taxonomy update`", a.workspace)
		}
		return tree.Current(s)
	})
}

func (a *app) taxonomyShowCommand() *cobra.Command {
	var candidates bool
	cmd := &cobra.Command{
		Use:     "show [AXIS|ID]",
		Short:   "Show the trees, or one tree or node",
		Example: "  vera taxonomy show attack\n  vera taxonomy show risk.credential-leak\n  vera taxonomy show --candidates",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			top := strings.Join(args, "")
			if candidates {
				return a.showCandidates(top)
			}
			return a.showTree(top)
		},
	}
	cmd.Flags().BoolVar(&candidates, "candidates", false, "show the proposals that wait for more papers")
	return cmd
}

// resolveNode returns the axis or the live id that name stands for.
func resolveNode(t *tree.Tree, name string) (string, error) {
	if slices.Contains(tree.Axes, name) {
		return name, nil
	}
	if n := t.Resolve(name); n != nil {
		return n.ID, nil
	}
	return "", problem.Usage("the taxonomy has no node %q", name).
		Cure("%s`vera taxonomy show` lists the ids", problem.DidYouMean(name, append(t.IDs(), tree.Axes...)))
}

func (a *app) showTree(top string) error {
	h, err := a.history()
	if err != nil {
		return err
	}
	entries := h.Tree.Entries()
	if top != "" {
		if top, err = resolveNode(h.Tree, top); err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(e tree.Entry) bool { return !h.Tree.Within(e.ID, top) })
	}
	switch {
	case a.json:
		return list(a, entries, nil, nil)
	case h.Tree.Node(top) != nil && len(entries) == 1:
		return a.printf("%s", nodeText(entries[0]))
	case top != "":
		return a.printf("%s", treeText(entries))
	}
	return a.printf("%staxonomy %s\n%s", treeText(entries), h.Head.Current().Hash, censusText(tree.Census(entries)))
}

func treeText(entries []tree.Entry) string {
	var b strings.Builder
	for i, e := range entries {
		if i == 0 || e.Axis != entries[i-1].Axis {
			fmt.Fprintln(&b, e.Axis)
		}
		var notes []string
		if len(e.Papers) > 0 {
			notes = append(notes, display.Count(len(e.Papers), "paper"))
		}
		if e.Leaf && e.Origin != tree.Literature {
			notes = append(notes, e.Origin)
		}
		if e.Mined {
			notes = append(notes, "mined")
		}
		if e.Leaf && e.Access != "" {
			notes = append(notes, "needs "+e.Access)
		}
		line := fmt.Sprintf("%-40s  %-44s  %s", strings.Repeat("  ", e.Depth+1)+display.Line(e.Name), e.ID, strings.Join(notes, ", "))
		fmt.Fprintln(&b, strings.TrimRight(line, " "))
	}
	return b.String()
}

func nodeText(e tree.Entry) string {
	text := fmt.Sprintf("%s  %s\n", e.ID, e.Name)
	for _, field := range [][2]string{
		{"definition", e.Definition}, {"parent", e.Parent}, {"aliases", strings.Join(e.Aliases, ", ")},
		{"origin", e.Origin}, {"author", e.Author}, {"capabilities", strings.Join(e.Capabilities, ", ")},
		{"access", e.Access}, {"papers", strings.Join(e.Papers, " ")},
	} {
		if field[1] != "" {
			text += fmt.Sprintf("%-13s %s\n", field[0], field[1])
		}
	}
	return text
}

// candidateRow is a proposal that waits, without the findings behind it.
type candidateRow struct {
	ID     string   `json:"id"`
	Axis   string   `json:"axis"`
	Parent string   `json:"parent"`
	Name   string   `json:"name"`
	Mined  bool     `json:"mined"`
	Papers []string `json:"papers"`
}

func (a *app) showCandidates(axis string) error {
	if axis != "" && !slices.Contains(tree.Axes, axis) {
		return problem.Usage("%q is not an axis", axis).Cure("--candidates goes with %s, or with nothing", strings.Join(tree.Axes, ", "))
	}
	candidates, err := store.View(a.workspace, func(s *store.Store) ([]store.Candidate, error) {
		if _, started, err := s.Head(); err == nil && !started {
			return nil, problem.Failed("the workspace %s has no taxonomy yet", a.workspace).Cure("run `vera taxonomy update`")
		}
		return s.Candidates()
	})
	if err != nil {
		return err
	}
	var rows []candidateRow
	for _, c := range candidates {
		if axis == "" || c.Axis == axis {
			rows = append(rows, candidateRow{c.ID, c.Axis, c.Parent, c.Name, c.Mined, c.Papers})
		}
	}
	return list(a, rows, []string{"id", "name", "papers"}, func(c candidateRow) []any {
		return []any{c.ID, c.Name, strings.Join(c.Papers, " ")}
	})
}
