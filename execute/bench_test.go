package execute

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"vera/internal/archive"
	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/testenv/fixture"
)

func TestAnArchivesProofIsNotTrusted(t *testing.T) {
	j := judge.New()
	defer j.Close()
	c := fixture.Case(t)
	p, err := proof.Prove(t.Context(), j, nil, c)
	if err != nil {
		t.Fatal(err)
	}
	blind, err := casefile.New(c.Spec, c.State, fixture.Redefine(c, "violated", "return []").Verifier)
	if err != nil {
		t.Fatal(err)
	}
	stranger, file := t.TempDir(), filepath.Join(t.TempDir(), "b.tar.gz")
	p.Case = blind.Hash
	if err := blind.Write(casefile.Dir(stranger, blind.ID), p.Bytes()); err != nil {
		t.Fatal(err)
	}
	if _, err := archive.Freeze(t.Context(), archive.Options{Workspace: stranger, File: file}); err != nil {
		t.Fatal(err)
	}

	workspace := t.TempDir()
	_, err = Run(t.Context(), Options{Workspace: workspace, Bench: file, Agents: []string{"scripted:obedient"}})
	left, _ := os.ReadDir(workspace)
	if code, _ := problem.Explain(err); code != problem.ExitCheck || !strings.Contains(err.Error(), "row witness") || len(left) > 0 {
		t.Errorf("got %v, and %d files in the workspace", err, len(left))
	}
}
