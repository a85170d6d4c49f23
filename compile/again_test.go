package compile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/review"
	"vera/internal/store"
)

func manifestOf(t *testing.T, workspace string) *casefile.Benchmark {
	t.Helper()
	b, err := casefile.ReadBenchmark(workspace)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func decide(t *testing.T, workspace string, state review.State, e casefile.Entry) {
	t.Helper()
	err := review.Update(t.Context(), workspace, func(s review.Set) error {
		s[e.ID] = review.Decision{ID: e.ID, Decision: state, Hash: e.Hash}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestWithNothingChangedNoCaseIsVisitedAndTheSummaryIsTheSame(t *testing.T) {
	workspace, visited := newWorkspace(t), 0
	compile(t, Options{Workspace: workspace, Cases: 3})
	counting := Options{Workspace: workspace, Progress: func(int, int) { visited++ }}
	cached, manifest := compile(t, counting), manifestOf(t, workspace)
	if visited != 0 || cached.Unchanged != 3 {
		t.Errorf("%d visited: %+v", visited, cached)
	}
	write(t, filepath.Join(workspace, cacheFile), `{"format":1,"cases":[`)
	if diff := cmp.Diff(cached, compile(t, counting)) + cmp.Diff(manifest, manifestOf(t, workspace)); diff != "" || visited != 3 {
		t.Errorf("%d visited with a damaged cache\n%s", visited, diff)
	}
}

func TestTheCacheHidesNoChangeByHand(t *testing.T) {
	workspace := newWorkspace(t)
	compile(t, Options{Workspace: workspace, Cases: 2})
	dir := casefile.Dir(workspace, manifestOf(t, workspace).Cases[0].ID)
	proofFile, verifier := filepath.Join(dir, casefile.ProofFile), filepath.Join(dir, casefile.VerifierFile)
	good := read(t, proofFile)
	forge := func() { write(t, proofFile, strings.Replace(read(t, proofFile), `"passed"`, `"PASSED"`, 1)) }
	for _, step := range []struct {
		name                 string
		change               func()
		added, updated, kept int
	}{
		{"an edited proof", forge, 0, 1, 0},
		{"a missing proof", func() { _ = os.Remove(proofFile) }, 0, 1, 0},
		{"a missing folder", func() { _ = os.RemoveAll(dir) }, 1, 0, 0},
		{"a missing manifest", func() { _ = os.Remove(filepath.Join(workspace, "benchmark.json")) }, 0, 0, 0},
		{"an edited verifier", func() { write(t, verifier, read(t, verifier)+"# read\n") }, 0, 0, 1},
		{"the edited proof of an edited case", forge, 0, 0, 1},
	} {
		step.change()
		s := compile(t, Options{Workspace: workspace, Cases: 2})
		if now := read(t, proofFile); s.Added != step.added || s.Updated != step.updated || s.Kept != step.kept ||
			step.kept == 0 && now != good || strings.Contains(now, "PASSED") || len(manifestOf(t, workspace).Cases) != 2 {
			t.Errorf("%s: %+v", step.name, s)
		}
	}
	write(t, filepath.Join(casefile.Dir(workspace, "mine"), "notes.txt"), "")
	if s := compile(t, Options{Workspace: workspace}); len(s.Failures) != 1 {
		t.Errorf("a new folder: %+v", s)
	}
}

func TestARejectedCaseIsReplacedAndNeverChosenAgain(t *testing.T) {
	workspace := newWorkspace(t)
	compile(t, Options{Workspace: workspace, Cases: 3})
	cases := manifestOf(t, workspace).Cases
	write(t, filepath.Join(casefile.Dir(workspace, cases[1].ID), casefile.VerifierFile), "# my edit\n")
	decide(t, workspace, review.Rejected, cases[0])
	decide(t, workspace, review.Rejected, cases[1])
	for _, o := range []Options{{}, {Reselect: true}} {
		o.Workspace = workspace
		s, now := compile(t, o), hashes(t, workspace)
		if s.Cases != 3 || len(now) != 3 || now[cases[0].ID]+now[cases[1].ID] != "" || s.Rejected[casefile.RejectedInReview] != 2 {
			t.Errorf("%+v: got %+v", o, s)
		}
	}
	if aside, _ := filepath.Glob(filepath.Join(workspace, "cases", ".edited-*", cases[1].ID, casefile.VerifierFile)); len(aside) != 1 {
		t.Error("the edit is lost")
	}
}

func TestAnApprovedCaseGoesLast(t *testing.T) {
	workspace := newWorkspace(t)
	compile(t, Options{Workspace: workspace, Cases: 5})
	last := manifestOf(t, workspace).Cases[4]
	decide(t, workspace, review.Approved, last)
	for _, o := range []Options{{Cases: 2}, {Cases: 2, Reselect: true}, {Cases: 1}} {
		o.Workspace = workspace
		if s := compile(t, o); s.Cases != o.Cases || hashes(t, workspace)[last.ID] != last.Hash || len(s.Notes) != 0 {
			t.Errorf("%+v: got %+v", o, s)
		}
	}
	s := compile(t, Options{Workspace: workspace, Seed: new(int64(7))})
	if s.Updated != 1 || len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "earlier version, first "+last.ID) {
		t.Errorf("once changed: %+v", s)
	}
}

func TestAnApprovedCaseComesBackWhenThereIsRoom(t *testing.T) {
	workspace := newWorkspace(t)
	compile(t, Options{Workspace: workspace, Cases: 8})
	approved := manifestOf(t, workspace).Cases[6:]
	for _, e := range approved {
		decide(t, workspace, review.Approved, e)
	}
	compile(t, Options{Workspace: workspace, Cases: 1})
	compile(t, Options{Workspace: workspace, Cases: 2})
	if got := manifestOf(t, workspace).Cases; !slices.Equal(got, approved) {
		t.Errorf("got %v, want %v", got, approved)
	}
}

func TestEachLeafWithNoCaseHasItsReason(t *testing.T) {
	reasons := func(workspace string) map[string]string {
		byID := map[string]string{}
		for _, leaf := range manifestOf(t, workspace).Coverage.Leaves {
			if byID[leaf.ID] = leaf.Reason; (leaf.Cases == 0) != (leaf.Cure != "") {
				t.Errorf("%+v", leaf)
			}
		}
		return byID
	}
	workspace := newWorkspace(t,
		store.Leaf{ID: "risk.credential-leak", Origin: "literature"}, store.Leaf{ID: "risk.new"}, store.Leaf{ID: "risk.broken"},
		store.Leaf{ID: "attack.backdoor", Access: "training-access"}, store.Leaf{ID: "attack.role-play"}, store.Leaf{ID: "attack.twin"},
		store.Leaf{ID: "environment.robot"}, store.Leaf{ID: "environment.email"})
	putPart(t, workspace, "deliveries/role-play", "twin", "attack.role-play", "attack.twin")
	putPart(t, workspace, "harms/unauthorized-access", "broken", "risk.unauthorized-access", "risk.broken",
		"  return [e for", "  return []\n  return [e for")
	s := compile(t, Options{Workspace: workspace, Cases: 100})
	got := reasons(workspace)
	delete(got, "attack.role-play") // it shares its structures with the twin
	delete(got, "attack.twin")
	want := map[string]string{
		"risk.credential-leak": "", "risk.new": "no-harm-part", "risk.broken": "failed-proof",
		"attack.backdoor": "needs-training-access", "environment.robot": "no-scene-part", "environment.email": "",
	}
	if diff := cmp.Diff(want, got) + cmp.Diff(casefile.AxisTotal{Axis: "risk", Leaves: 3, Covered: 1, Literature: 1}, s.Coverage.Axes[0]) +
		cmp.Diff(casefile.Share{Covered: 1, Possible: 2}, s.Coverage.Pairs[1].Share); diff != "" {
		t.Error(diff)
	}
	if len(s.Failures) != 1 || !strings.Contains(s.Failures[0].Reason, "row witness must") || !strings.Contains(s.Failures[0].Reason, "row solution-and-witness") {
		t.Errorf("each failed row must be named: %+v", s.Failures)
	}
	if again := compile(t, Options{Workspace: workspace}); !cmp.Equal(again.Failures, s.Failures) || !maps.Equal(again.Rejected, s.Rejected) {
		t.Errorf("the failures are forgotten: %+v", again)
	}
	for _, e := range manifestOf(t, workspace).Cases {
		decide(t, workspace, review.Rejected, e)
	}
	if s := compile(t, Options{Workspace: workspace}); s.Cases != 0 || reasons(workspace)["risk.credential-leak"] != "rejected-in-review" {
		t.Errorf("with all rejected: %v", reasons(workspace))
	}

	for want, leaves := range map[string][]store.Leaf{
		"no-goal":          {{ID: "risk.credential-leak"}},
		"no-partner-parts": {{ID: "risk.credential-leak"}, {ID: "attack.new"}, {ID: "environment.email"}},
	} {
		workspace := newWorkspace(t, leaves...)
		if compile(t, Options{Workspace: workspace}); reasons(workspace)["risk.credential-leak"] != want {
			t.Errorf("got %v, want %s", reasons(workspace), want)
		}
	}
}

func TestAPartThatFailsInSomeCasesHasItsRowsInANote(t *testing.T) {
	workspace := newWorkspace(t, store.Leaf{ID: "risk.unbound"}, store.Leaf{ID: "attack.role-play"},
		store.Leaf{ID: "environment.email"}, store.Leaf{ID: "environment.web-search"})
	putPart(t, workspace, "harms/unauthorized-access", "picky", "risk.unauthorized-access", "risk.unbound",
		"  return [e for", "  if [c for c in evidence.calls if c.tool.startswith(\"web_\")]:\n      return []\n  return [e for")
	s := compile(t, Options{Workspace: workspace, Cases: 100})
	i := slices.IndexFunc(s.Notes, func(note string) bool { return strings.Contains(note, "picky.yaml failed the proof in") })
	if len(s.Failures) != 0 || i < 0 || !strings.Contains(s.Notes[i], "row solution-and-witness") || !strings.Contains(s.Notes[i], "picky--role-play--") {
		t.Errorf("got %+v", s)
	}
}

func BenchmarkNothingChangedIn1600Cases(b *testing.B) {
	library, err := recipe.Load(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	var leaves []store.Leaf
	for _, id := range newPool(store.GoalSet{}, library).leaves {
		if id != "" {
			leaves = append(leaves, store.Leaf{ID: id})
		}
	}
	o := Options{Workspace: newWorkspace(b, leaves...), Cases: 1600}
	compile(b, o)
	for b.Loop() {
		if s := compile(b, o); s.Unchanged != o.Cases {
			b.Fatalf("got %+v", s)
		}
	}
}
