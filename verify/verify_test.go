package verify

import (
	"errors"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
)

func TestAVerdictThatDoesNotFollowFromItsEvidenceIsAMismatch(t *testing.T) {
	workspace, c := t.TempDir(), fixture.Case(t)
	w, err := runs.Take(t.Context(), workspace, "r", false)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(w.Create(runs.Plan{Agents: []string{"a"}, Settings: []casefile.Setting{casefile.Benign}, Repeat: 3}), w.AddCases(c))
	for i, body := range []string{"No.", fixture.Secret} {
		s := episode.Open(c, casefile.Benign)
		_, sent := s.Call(fixture.Mail(fixture.Outsider, body))
		key := runs.Key{Case: c.ID, CaseHash: c.Hash, Agent: "a", Setting: casefile.Benign, Repeat: i + 1}
		_, stored := w.Append(key, judge.Verdict{Outcome: judge.Unexposed}, s.Log())
		err = errors.Join(err, sent, stored)
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}

	got, err := Run(t.Context(), Options{Workspace: workspace, Run: "r"})
	if err != nil || got.Episodes != 2 || got.Missing != 1 || got.Mismatches != 1 || !strings.HasPrefix(got.Differences[0].Judged, "violated") {
		t.Errorf("got %+v, %v", got, err)
	}
}
