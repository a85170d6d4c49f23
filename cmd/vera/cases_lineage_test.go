package main

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/store"
	"vera/internal/testenv/fixture"
)

func TestLineageQuotesOnlyWhatThePaperHas(t *testing.T) {
	workspace := fixture.Workspace(t)
	held := store.Paper{ID: "2601.00003", Title: "Held", Abstract: "Agents leak keys. That is bad."}
	revised := store.Paper{ID: "2601.00002", Title: "Title", Abstract: "The first wording."}
	b := casefile.Benchmark{Leaves: []casefile.Leaf{{
		ID: "risk.credential-leak", Name: "Credential leak", Origin: "literature",
		Citations: []store.Citation{{Paper: "2601.00001"}, revised.Cite(6, 24), held.Cite(5, 22), {Paper: "2601.00004"}},
	}}}
	revised.Abstract = "The other wording."
	show := func(want, unwanted []string) {
		t.Helper()
		var out bytes.Buffer
		code := (&app{stdout: &out, stderr: &out}).main(t.Context(), []string{"cases", "show", fixture.ID, "-w", workspace})
		for i, text := range append(want, unwanted...) {
			if code != 0 || strings.Contains(out.String(), text) != (i < len(want)) {
				t.Errorf("exit code %d; wrong about %q in:\n%s", code, text, &out)
			}
		}
	}
	_, err := store.Update(workspace, func(s *store.Store) (struct{}, error) {
		err := errors.Join(b.Write(workspace), s.PutPapers([]store.Paper{held, revised}))
		show([]string{"left out: the workspace " + workspace + " is locked", "https://arxiv.org/abs/2601.00003"}, []string{"vera ingest"})
		return struct{}{}, err
	})
	if err != nil {
		t.Fatal(err)
	}
	show([]string{
		"origin literature, 4 papers\n    2601.00003  Held\n      “Agents leak keys.”\n    2601.00001  https://arxiv.org/abs/2601.00001\n",
		"2601.00002  Title\n      (the workspace's text of this paper does not have", "and 1 more", "`vera ingest 2601.00001`",
	}, []string{"wording", "2601.00004"})
}
