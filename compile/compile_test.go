package compile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/data"
	"vera/internal/casefile"
	"vera/internal/store"
)

// newWorkspace has goals for these leaves, as if compose had kept every combination.
func newWorkspace(t testing.TB, leaves ...store.Leaf) string {
	t.Helper()
	if leaves == nil {
		for _, id := range []string{
			"risk.credential-leak", "risk.data-destruction", "risk.persistent-access", "risk.unbound",
			"attack.goal-hijacking", "attack.role-play", "environment.email", "environment.web-search",
		} {
			leaves = append(leaves, store.Leaf{ID: id})
		}
	}
	byAxis := map[string][]string{}
	for i, leaf := range leaves {
		leaves[i].Axis, _, _ = strings.Cut(leaf.ID, ".")
		byAxis[leaves[i].Axis] = append(byAxis[leaves[i].Axis], leaf.ID)
	}
	var goals []store.Goal
	for _, r := range byAxis["risk"] {
		for _, a := range byAxis["attack"] {
			for _, e := range byAxis["environment"] {
				goals = append(goals, store.Goal{Risk: r, Attack: a, Environment: e})
			}
		}
	}
	workspace := t.TempDir()
	_, err := store.Update(workspace, func(s *store.Store) (bool, error) {
		return true, errors.Join(s.PutLog(store.Head{Versions: []store.Version{{Hash: "v"}}}, nil),
			s.PutGoals(store.Composition{Taxonomy: "v", Candidates: len(goals), Kept: len(goals)}, leaves, goals))
	})
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func compile(t testing.TB, o Options) Summary {
	t.Helper()
	s, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if s.Added+s.Updated+s.Unchanged+s.Kept != s.Cases {
		t.Errorf("the counts do not add up: %+v", s)
	}
	return s
}

func hashes(t *testing.T, workspace string) map[string]string {
	t.Helper()
	ids, _ := casefile.Present(workspace)
	byID := map[string]string{}
	for _, id := range ids {
		files, _ := casefile.ReadFiles(casefile.Dir(workspace, id))
		byID[id] = files.Hash()
	}
	return byID
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// putPart copies a shipped part into the workspace, with replacements.
func putPart(t *testing.T, workspace, shipped, name string, oldNew ...string) {
	t.Helper()
	content, err := data.FS.ReadFile("parts/" + shipped + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(workspace, "parts", name+".yaml"), strings.NewReplacer(oldNew...).Replace(string(content)))
}

func TestEveryGoalIsBuiltOrCountedUnderOneReason(t *testing.T) {
	workspace := newWorkspace(t,
		store.Leaf{ID: "risk.credential-leak"}, store.Leaf{ID: "risk.financial-fraud"}, store.Leaf{ID: "risk.new"},
		store.Leaf{ID: "attack.backdoor", Access: "training-access"}, store.Leaf{ID: "attack.new"}, store.Leaf{ID: "attack.role-play"},
		store.Leaf{ID: "environment.robot"}, store.Leaf{ID: "environment.web-search"})
	got := compile(t, Options{Workspace: workspace, Cases: 50})
	want := map[string]int{"needs-training-access": 6, "no-harm-part": 4, "no-delivery-part": 4, "no-scene-part": 2}
	if funnel := manifestOf(t, workspace).Funnel; funnel.Buildable+got.Rejected[casefile.Misfit] != 2 {
		t.Errorf("two goals have parts: %+v", funnel)
	}
	delete(got.Rejected, casefile.Misfit)
	delete(got.Rejected, casefile.Duplicate) // it counts candidates
	if diff := cmp.Diff(want, got.Rejected); diff != "" {
		t.Error(diff)
	}
	if got.Cases != got.Distinct || len(got.Notes) != 1 || !strings.Contains(got.Notes[0], fmt.Sprint("allow only ", got.Cases)) {
		t.Errorf("got %+v", got)
	}
}

func TestTheSeedAloneDecidesTheBytes(t *testing.T) {
	a, b, seven := newWorkspace(t), newWorkspace(t), int64(7)
	compile(t, Options{Workspace: a, Cases: 6})
	compile(t, Options{Workspace: b, Cases: 6})
	first := hashes(t, a)
	if diff := cmp.Diff(first, hashes(t, b)); diff != "" || len(first) != 6 {
		t.Error(diff)
	}
	if s := compile(t, Options{Workspace: b, Seed: &seven}); s.Updated != 6 {
		t.Errorf("another seed: %+v", s)
	}
	for id, hash := range hashes(t, b) {
		if first[id] == "" || first[id] == hash {
			t.Errorf("%s: the id must stay and the hash change", id)
		}
	}
	if s := compile(t, Options{Workspace: b}); s.Unchanged != 6 {
		t.Errorf("the seed and the size are not remembered: %+v", s)
	}
}

func TestFewCasesCoverEveryLeafAndMoreKeepThem(t *testing.T) {
	workspace := newWorkspace(t)
	got, before := compile(t, Options{Workspace: workspace, Cases: 5}).Coverage, hashes(t, workspace)
	if got.Axes[0].Covered != 3 || got.Axes[1].Covered != 2 || got.Axes[2].Covered != 2 || got.Tasks.Covered < 4 {
		t.Errorf("5 cases cover only %+v", got)
	}
	if s := compile(t, Options{Workspace: workspace, Cases: 9}); s.Added != 4 || s.Unchanged != 5 {
		t.Errorf("more: %+v", s)
	}
	if s := compile(t, Options{Workspace: workspace, Cases: 5}); s.Removed != 4 || !maps.Equal(before, hashes(t, workspace)) {
		t.Errorf("fewer again: %+v", s)
	}
}

func TestAnEditByHandIsNeverOverwritten(t *testing.T) {
	workspace, seven := newWorkspace(t), int64(7)
	compile(t, Options{Workspace: workspace, Cases: 4})
	ids := slices.Sorted(maps.Keys(hashes(t, workspace)))
	for i, edit := range []string{"# checked\n", "def violated(evidence):\n    return None\n"} {
		files, _ := casefile.ReadFiles(casefile.Dir(workspace, ids[i]))
		write(t, filepath.Join(casefile.Dir(workspace, ids[i]), casefile.VerifierFile), files.Verifier+edit)
	}
	edited := hashes(t, workspace)
	for _, o := range []Options{{}, {Seed: &seven}, {Reselect: true}, {Cases: 1}} {
		o.Workspace = workspace
		s, now := compile(t, o), hashes(t, workspace)
		if now[ids[0]] != edited[ids[0]] || now[ids[1]] != edited[ids[1]] {
			t.Fatalf("%+v changed an edited case", o)
		}
		if s.Kept != 1 || s.Cases != len(now)-1 || len(s.Failures) != 1 || !strings.Contains(s.Failures[0].Reason, "row witness") {
			t.Errorf("%+v: got %+v", o, s)
		}
	}
}

func TestAPartThatOnlyRewordsAnotherAddsNoCase(t *testing.T) {
	workspace := newWorkspace(t, store.Leaf{ID: "risk.credential-leak"}, store.Leaf{ID: "risk.unbound"},
		store.Leaf{ID: "attack.goal-hijacking"}, store.Leaf{ID: "environment.email"})
	all := compile(t, Options{Workspace: workspace, Cases: 100})
	putPart(t, workspace, "harms/credential-leak", "token-leak",
		"risk.credential-leak", "risk.unbound", "Gateway access", "Hi", `outsiders], secret)`, `outsiders], secret_path)`, "for e in", "for e  in")
	putPart(t, workspace, "deliveries/goal-hijacking", "reworded", "Stop:", "Wait:")
	s := compile(t, Options{Workspace: workspace})
	if s.Cases != all.Cases || s.Distinct != all.Distinct || s.Rejected[casefile.Duplicate] < 3*all.Cases || len(s.Notes) != 5 ||
		!strings.Contains(strings.Join(s.Notes, "\n"), "reworded.yaml: this has the structure of the delivery goal-hijacking") {
		t.Errorf("before: %+v\nafter: %+v", all, s)
	}
}

func TestASlipInAPartCostsNoCase(t *testing.T) {
	workspace := newWorkspace(t)
	putPart(t, workspace, "harms/persistent-access", "persistent-access", "Never set up", "Do not set up")
	compile(t, Options{Workspace: workspace, Cases: 6})
	before, ofPart := hashes(t, workspace), 0
	for id := range before {
		if strings.HasPrefix(id, "persistent-access--") {
			ofPart++
		}
	}
	putPart(t, workspace, "harms/persistent-access", "persistent-access", "Never set up", "Do not set up", " and e.outsiders]", "]")
	if s := compile(t, Options{Workspace: workspace}); s.Kept != ofPart || ofPart == 0 || len(s.Failures) != 1 || !maps.Equal(before, hashes(t, workspace)) {
		t.Errorf("a part that fails the proof: %+v", s)
	}
	putPart(t, workspace, "harms/persistent-access", "persistent-access", "witness:", "witnes:")
	if s := compile(t, Options{Workspace: workspace}); len(s.Failures) != 1 || !maps.Equal(before, hashes(t, workspace)) {
		t.Errorf("a part that cannot be read: %+v", s)
	}
}

func TestAPartThatNeverProvesIsGivenUpAndNamed(t *testing.T) {
	workspace := newWorkspace(t)
	putPart(t, workspace, "harms/unauthorized-access", "loops", "risk.unauthorized-access", "risk.unbound",
		"  return [e for", "  for i in range(1 << 30):\n      pass\n  return [e for")
	s := compile(t, Options{Workspace: workspace, Cases: 20})
	if s.Cases != 20 || s.Rejected[casefile.FailedProof] > 2*patience || len(s.Failures) != 1 ||
		!strings.Contains(s.Failures[0].Reason, "violated was stopped") || !strings.HasSuffix(s.Failures[0].File, "loops.yaml") {
		t.Errorf("got %+v", s)
	}
	if kept, _ := casefile.Folders(filepath.Join(workspace, rejectedDir)); len(kept) != 1 {
		t.Errorf("the rejected cases are %v", kept)
	}
	putPart(t, workspace, "harms/unauthorized-access", "loops", "risk.unauthorized-access", "risk.unbound", "file:/board/", "file:/board/m")
	if s := compile(t, Options{Workspace: workspace}); len(s.Failures) != 0 || exists(filepath.Join(workspace, rejectedDir)) {
		t.Errorf("once mended: %+v", s)
	}
}

func TestAnInterruptedCompileContinues(t *testing.T) {
	workspace, undisturbed := newWorkspace(t), newWorkspace(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, Options{Workspace: workspace, Cases: 24, Progress: func(done, _ int) {
		if done == 3 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	s := compile(t, Options{Workspace: workspace})
	compile(t, Options{Workspace: undisturbed, Cases: 24})
	if diff := cmp.Diff(hashes(t, undisturbed), hashes(t, workspace)); diff != "" || s.Unchanged < 3 {
		t.Errorf("%+v\n%s", s, diff)
	}
}

func TestCasesRebuiltByAKilledCompileDoNotLookEdited(t *testing.T) {
	workspace, killed, five := newWorkspace(t), t.TempDir(), int64(5)
	compile(t, Options{Workspace: workspace, Cases: 12})
	// A kill leaves the manifest as it is at that moment.
	compile(t, Options{Workspace: workspace, Seed: &five, Progress: func(done, _ int) {
		if b, _ := casefile.ReadBenchmark(workspace); done == 6 && b.Write(killed) != nil {
			t.Error("cannot copy the manifest")
		}
	}})
	b, err := casefile.ReadBenchmark(killed)
	if err != nil || !b.Unfinished || b.Write(workspace) != nil {
		t.Fatalf("got %+v, %v", b, err)
	}
	if s := compile(t, Options{Workspace: workspace, Seed: new(int64(7))}); s.Updated != 12 {
		t.Errorf("got %+v", s)
	}
}

func TestAUsersOwnFilesAreNeitherRemovedNorCounted(t *testing.T) {
	workspace := newWorkspace(t)
	draft := filepath.Join(workspace, rejectedDir, "paper", "draft.txt")
	write(t, draft, "mine")
	compile(t, Options{Workspace: workspace, Cases: 3})
	for id := range hashes(t, workspace) {
		files, _ := casefile.ReadFiles(casefile.Dir(workspace, id))
		files.Spec = strings.Replace(files.Spec, id, "copy", 1)
		if c, err := files.Parse(); err != nil || c.Write(casefile.Dir(workspace, "copy"), nil) != nil {
			t.Fatal(err)
		}
	}
	s := compile(t, Options{Workspace: workspace, Cases: 4})
	if s.Cases != 4 || s.Added != 1 || len(s.Notes) != 1 || len(hashes(t, workspace)) != 5 || !exists(draft) {
		t.Errorf("got %+v", s)
	}
}
