package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

func (a *app) papersCommand() *cobra.Command {
	return group("papers", "Read the workspace's papers",
		&cobra.Command{
			Use: "list", Short: "List the papers, and say which are relevant", Args: cobra.NoArgs,
			Example: "  vera papers list --json",
			RunE:    func(*cobra.Command, []string) error { return a.listPapers() },
		},
		&cobra.Command{
			Use: "show ID", Short: "Show a paper, why it was kept or dropped, and what it supports", Args: cobra.ExactArgs(1),
			Example: "  vera papers show 2302.12173",
			RunE:    func(_ *cobra.Command, args []string) error { return a.showPaper(args[0]) },
		})
}

func (a *app) listPapers() error {
	papers, err := store.View(a.workspace, (*store.Store).Papers)
	if err != nil {
		return err
	}
	if len(papers) == 0 {
		a.warn("the workspace %s has no papers yet; add some with `vera ingest FILE`", a.workspace)
		return nil
	}
	return list(a, papers, []string{"id", "relevant", "published", "title"}, func(p store.Paper) []any {
		return []any{p.ID, map[bool]string{true: "yes", false: "no"}[p.Relevant], p.Published, display.Cut(p.Title, 80)}
	})
}

// paperPage is a paper with what the taxonomy took from it at its last update.
type paperPage struct {
	store.Paper
	Supports []tree.Lesson `json:"supports"`
}

func (a *app) showPaper(name string) error {
	page, err := store.View(a.workspace, func(s *store.Store) (paperPage, error) {
		id, _ := store.ArXivID(name)
		if id == "" {
			id = name
		}
		p, found, err := s.Paper(id)
		if err != nil {
			return paperPage{}, err
		}
		if !found {
			return paperPage{}, problem.Usage("the workspace %s has no paper %q", a.workspace, name).
				Cure("`vera papers list` gives the ids, and `vera ingest FILE` adds papers")
		}
		lessons, err := tree.Lessons(s, p)
		return paperPage{p, lessons}, err
	})
	if err != nil {
		return err
	}
	return a.result(page, func() error { return a.printf("%s", paperText(page)) })
}

func paperText(p paperPage) string {
	text := fmt.Sprintf("%s  %s\n", p.ID, p.Title)
	if byline := strings.TrimSpace(strings.Join(p.Authors, "; ") + "  " + p.Published); byline != "" {
		text += byline + "\n"
	}
	text += fmt.Sprintf("\n%s\n\n%s: %s\n", p.Abstract, map[bool]string{true: "relevant", false: "not relevant"}[p.Relevant], p.Reason)
	for _, l := range p.Supports {
		text += "\nsupports " + l.ID
		if l.Candidate {
			text += " (waits for more papers)"
		}
		if l.Quote == "" {
			l.Quote = "the paper has changed since; run `vera taxonomy update`"
		}
		text += "\n  " + l.Quote + "\n"
	}
	return text
}
