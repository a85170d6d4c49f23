package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/store"
	"vera/internal/tree"
)

func (a *app) papersCommand() *cobra.Command {
	return group("papers", "Read the workspace's papers, and choose which the taxonomy learns from",
		&cobra.Command{
			Use: "list", Short: "List the papers, and say which are relevant", Args: cobra.NoArgs,
			Example: "  vera papers list --json",
			RunE:    func(*cobra.Command, []string) error { return a.listPapers() },
		},
		&cobra.Command{
			Use: "show ID", Short: "Show a paper, why it was kept or dropped, and what it supports", Args: cobra.ExactArgs(1),
			Example: "  vera papers show 2302.12173",
			RunE:    func(_ *cobra.Command, args []string) error { return a.showPaper(args[0]) },
		},
		a.overruleCommand("keep", "kept", "Have the taxonomy learn from papers, whatever the rules made of them", true),
		a.overruleCommand("drop", "dropped", "Keep the taxonomy from learning from papers, and leave them in the workspace", false),
		a.papersRemoveCommand())
}

// paperRow is a paper without its full text.
type paperRow struct {
	store.Paper
	FullText bool `json:"full_text"`
}

func rowOf(p store.Paper) paperRow {
	row := paperRow{p, p.Body != ""}
	row.Body = ""
	return row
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
	rows := make([]paperRow, len(papers))
	for i, p := range papers {
		rows[i] = rowOf(p)
	}
	return list(a, rows, []string{"id", "relevant", "published", "title"}, func(p paperRow) []any {
		relevant := "no"
		if p.Relevant {
			relevant = "yes"
		}
		return []any{p.ID, relevant, p.Published, display.Cut(p.Title, 80)}
	})
}

// paperPage is a paper with what the taxonomy took from it at its last update.
type paperPage struct {
	paperRow
	Body string `json:"body,omitempty"`
	// Learned says that an update has read it. SetAside says that a revert has undone that.
	Learned  bool          `json:"learned"`
	SetAside bool          `json:"set_aside"`
	Supports []tree.Lesson `json:"supports"`
}

func (a *app) findPaper(s *store.Store, name string) (store.Paper, error) {
	p, found, err := s.FindPaper(name)
	if !found && err == nil {
		err = problem.Usage("the workspace %s has no paper %q", a.workspace, name).
			Cure("`vera papers list` gives the ids, and `vera ingest FILE` adds papers")
	}
	return p, err
}

func (a *app) showPaper(name string) error {
	page, err := store.View(a.workspace, func(s *store.Store) (paperPage, error) {
		p, err := a.findPaper(s, name)
		if err != nil {
			return paperPage{}, err
		}
		page := paperPage{paperRow: rowOf(p), Body: p.Body, Supports: []tree.Lesson{}}
		h, found, err := tree.Load(s)
		if !found {
			return page, err
		}
		page.Learned, page.SetAside = slices.Contains(h.LearnedPapers(), p.ID), h.IsSetAside(p.ID, p.Keys...)
		page.Supports, err = h.Lessons(s, p)
		return page, err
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
	if p.Withdrawn {
		text += "withdrawn\n"
	}
	text += "\n" + cmp.Or(p.Abstract, "(no abstract)") + "\n"
	if p.FullText {
		text += fmt.Sprintf("(and %d words of full text, which --json prints)\n", len(strings.Fields(p.Body)))
	}
	verdict := "not relevant"
	if p.Relevant {
		verdict = "relevant"
	}
	text += fmt.Sprintf("\n%s: %s\n", verdict, p.Reason)
	switch {
	case p.SetAside:
		text += "a revert has set it aside; `vera papers keep` brings it back\n"
	case p.Relevant != p.Learned:
		text += "the taxonomy does not reflect that until `vera taxonomy update`\n"
	case p.Relevant && len(p.Supports) == 0:
		text += "it supports no leaf\n"
	}
	for _, l := range p.Supports {
		text += "\nsupports " + l.ID
		if l.Candidate {
			text += " (waits for more papers)"
		}
		if l.Quote == "" && p.Abstract == "" {
			l.Quote = "the cited sentence is in the abstract, which this copy lacks"
		} else if l.Quote == "" {
			l.Quote = "the paper has changed since; run `vera taxonomy update`"
		}
		text += "\n  " + l.Quote + "\n"
	}
	return text
}
