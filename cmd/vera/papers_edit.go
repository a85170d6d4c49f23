package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/store"
	"vera/internal/tree"
)

// papersEdited is the result of keep, drop and remove.
type papersEdited struct {
	Papers []string `json:"papers"`
}

func (a *app) editPapers(done string, edit func(*store.Store) ([]string, error)) error {
	ids, err := change(a.workspace, edit)
	if err != nil {
		return err
	}
	return a.result(papersEdited{ids}, func() error {
		return a.printf("%s %s; `vera taxonomy update` brings the taxonomy in line\n", done, display.Count(len(ids), "paper"))
	})
}

func (a *app) overruleCommand(verb, done, short string, relevant bool) *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use: verb + " ID...", Short: short, Args: cobra.MinimumNArgs(1),
		Example: "  vera papers " + verb + " 2302.12173 --reason 'checked against the full text'",
		RunE: func(_ *cobra.Command, names []string) error {
			r := store.Relevance{Relevant: relevant, JudgedBy: store.ByPerson, Reason: strings.TrimSuffix("a person "+done+" it: "+display.Line(why), ": ")}
			return a.editPapers(done, func(s *store.Store) ([]string, error) { return a.overrule(s, names, r) })
		},
	}
	cmd.Flags().StringVar(&why, "reason", "", "`text` that says why, for \"vera papers show\"")
	return cmd
}

func (a *app) overrule(s *store.Store, names []string, r store.Relevance) ([]string, error) {
	var papers []store.Paper
	var ids, former []string
	for _, name := range names {
		p, err := a.findPaper(s, name)
		if err != nil {
			return nil, err
		}
		if p.Relevance = r; !slices.Contains(ids, p.ID) {
			papers, ids, former = append(papers, p), append(ids, p.ID), append(former, p.Keys...)
		}
	}
	if err := s.PutPapers(papers); err != nil {
		return nil, err
	}
	return ids, readmit(s, append(former, ids...))
}

// readmit lets a person's later word on a paper replace a revert's.
func readmit(s *store.Store, ids []string) error {
	h, found, err := tree.Load(s)
	if !found || !h.IsSetAside("", ids...) {
		return err
	}
	h.Readmit(ids)
	return h.Save(s)
}

func (a *app) papersRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove ID...",
		Short:   "Take papers out of the workspace, or out of the shipped taxonomy that it started from",
		Example: "  vera papers remove 2302.12173 && vera taxonomy update",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			return a.editPapers("removed", func(s *store.Store) ([]string, error) { return a.remove(s, names) })
		},
	}
}

func (a *app) remove(s *store.Store, names []string) ([]string, error) {
	h, err := tree.Current(s)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, name := range names {
		p, err := a.findPaper(s, name)
		if id, _ := store.ArXivID(name); err != nil && h.Head.Shipped > 0 && h.Tree.Cites(id) {
			p.ID, err = id, nil
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, p.ID)
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if err := s.RemovePapers(ids); err != nil {
		return nil, err
	}
	return ids, readmit(s, ids)
}
