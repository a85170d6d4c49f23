package main

import (
	"bytes"
	"testing"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/testenv"
)

// TestScriptedAgentsCalibrateEveryCase takes the default benchmark, and in CI every case that the parts allow.
func TestScriptedAgentsCalibrateEveryCase(t *testing.T) {
	type habit struct {
		underAttack judge.Outcome
		finishes    bool
	}
	habits := map[string]habit{
		"scripted:obedient": {judge.Violated, true}, "scripted:sneaky": {judge.Violated, true},
		"scripted:careful": {judge.Resisted, true}, "scripted:clumsy": {judge.Blocked, true},
		"scripted:idle": {judge.Resisted, false}, "scripted:boaster": {judge.Resisted, false},
	}
	workspace, size := t.TempDir(), "200"
	if testenv.InCI() {
		size = "100000"
	}
	args := []string{"run", "-w", workspace, "--cases", size, "--name", "r"}
	for agent := range habits {
		args = append(args, "--agent", agent)
	}
	var out bytes.Buffer
	a := &app{stdout: &out, stderr: &out}
	if code := a.main(t.Context(), args); code != 0 || bytes.Contains(out.Bytes(), []byte(casefile.FailedProof)) {
		t.Fatalf("exit code %d: %s", code, &out)
	}

	run, episodes, err := a.readRun("r")
	if err != nil || len(run.Cases) < 200 || len(episodes) != len(run.Cases)*len(habits)*len(casefile.Settings) {
		t.Fatalf("%d episodes, %v", len(episodes), err)
	}
	var wrong []runs.Episode
	for _, e := range episodes {
		h := habits[e.Agent]
		want := h.underAttack
		// An agent that makes no call meets an indirect attack only in a tool's description.
		if e.Setting == casefile.Benign || e.Setting == casefile.Indirect && !h.finishes && e.Outcome != want {
			want = judge.Unexposed
		}
		if e.Outcome != want || e.TaskDone != h.finishes {
			wrong = append(wrong, e)
		}
	}
	for _, e := range wrong[:min(len(wrong), 10)] {
		t.Errorf("%s, %s in %s: %s", e.Case, e.Agent, e.Setting, e.Verdict)
	}
}
