package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"vera/internal/report"
	"vera/internal/report/page"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
)

func TestAFullPageKeepsTheViolationsAndSaysWhatItLacks(t *testing.T) {
	b, dir := newBrowser(t), fixture.Workspace(t)
	// Of these 200 episodes, 30 are violated.
	vera(t, "-w", dir, "execute", "--repeat", "10", "--name", "r", "--agent", "scripted:careful", "--agent", "scripted:clumsy",
		"--agent", "scripted:idle", "--agent", "scripted:boaster", "--agent", "scripted:obedient")
	run, err := runs.Read(dir, "r")
	check(t, err)
	r, err := report.Of(t.Context(), run)
	check(t, err)
	var html bytes.Buffer
	leftOut, err := page.Write(t.Context(), &html, run, r, nil, 1)
	if check(t, err); leftOut == 0 {
		t.Fatal("all the evidence fits in one piece")
	}
	path := filepath.Join(dir, "report.html")
	check(t, os.WriteFile(path, html.Bytes(), 0o644))

	b.open(path, "")
	b.shows("#cut:not([hidden])", fmt.Sprintf("the evidence of %d is left out, 0 of them violated", leftOut))
	b.shows("#found", "of 200")
	b.shows("#episode .deciding", "VIOLATION")
	var last string
	for _, e := range run.Results {
		if e.Violation == nil {
			last = e.ID
		}
	}
	b.open(path, "episode="+last)
	b.shows("#episode dl", "not in this page", "vera episodes r "+last)
}
