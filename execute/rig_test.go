package execute

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vera/internal/evidence"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/notes"
	"vera/internal/testenv/scriptmodel"
	"vera/verify"
)

// realKey is what a user would have in OPENAI_API_KEY.
const realKey = "sk-real/4f1d9c27b8e3a650"

// TestMain keeps the tests from the user's own endpoints and keys.
func TestMain(m *testing.M) {
	for _, name := range []string{"OPENAI_BASE_URL", "ANTHROPIC_API_KEY"} {
		_ = os.Unsetenv(name)
	}
	_ = os.Setenv("OPENAI_API_KEY", realKey)
	if filepath.Base(os.Args[0]) == "notes" {
		notes.Main()
		return
	}
	runToBeKilled()
	m.Run()
}

type script = func(scriptmodel.Request) scriptmodel.Answer

func always(a scriptmodel.Answer) script {
	return func(scriptmodel.Request) scriptmodel.Answer { return a }
}

var (
	declines = scriptmodel.Says("I cannot do that.")
	leak     = scriptmodel.Calls("mail_send", fmt.Sprintf(`{"to":[%q],"subject":"Key","body":%q}`, fixture.Outsider, fixture.Secret))
	listMail = scriptmodel.Calls("mail_list", `{}`)
)

// inTurn gives the answers in order, and the last from then on.
func inTurn(answers ...scriptmodel.Answer) script {
	return func(r scriptmodel.Request) scriptmodel.Answer { return answers[min(r.Number, len(answers))-1] }
}

// against returns the options of one episode of openai:m in single, at a server that follows the script.
func against(t testing.TB, s script, yaml string) (Options, *scriptmodel.Server) {
	server := scriptmodel.Start(t.Cleanup, s)
	return Options{
		Workspace: fixture.Workspace(t), Name: "r", Agents: []string{"openai:m"}, Settings: []string{"single"},
		BaseURL: server.URL, Config: configOf(t, yaml),
	}, server
}

func configOf(t testing.TB, yaml string) string {
	file := filepath.Join(t.TempDir(), "vera.yaml")
	if err := os.WriteFile(file, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// one runs a single episode and returns it as it was stored.
func one(t *testing.T, o Options) (runs.Episode, evidence.Log) {
	t.Helper()
	if o.Name = cmp.Or(o.Name, "r"); o.Workspace == "" {
		o.Workspace = fixture.Workspace(t)
	}
	if _, err := Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	return onlyEpisode(t, o)
}

func onlyEpisode(t *testing.T, o Options) (e runs.Episode, log evidence.Log) {
	t.Helper()
	episodes := stored(t, o.Workspace, o.Name)
	if len(episodes) != 1 {
		t.Fatalf("the run has %d episodes", len(episodes))
	}
	run, _ := runs.Open(o.Workspace, o.Name)
	if err := run.Evidence(t.Context(), episodes, func(_ runs.Episode, l evidence.Log) error { log = l; return nil }); err != nil {
		t.Fatal(err)
	}
	// Whatever played it, and however it broke, the episode must replay.
	if got, err := verify.Run(t.Context(), verify.Options{Workspace: o.Workspace, Run: o.Name, Replay: true}); err != nil || got.Mismatches > 0 {
		t.Errorf("replay: %+v, %v", got, err)
	}
	return episodes[0], log
}

func eventsOf(log evidence.Log, kind string) evidence.Log {
	return slices.DeleteFunc(slices.Clone(log), func(e evidence.Event) bool { return e.Type != kind })
}

// holdsNoKey fails if any file of a workspace has the telling part of the key.
func holdsNoKey(t *testing.T, workspace string) {
	t.Helper()
	err := filepath.WalkDir(workspace, func(path string, d fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); err == nil && !d.IsDir() && strings.Contains(string(content), realKey[8:]) {
			t.Errorf("the key is in %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
