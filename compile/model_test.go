package compile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/data"
	"vera/internal/casefile"
	"vera/internal/llm"
	"vera/internal/store"
	"vera/internal/testenv/fakemodel"
)

// lacking is a workspace in which only these leaves have no part.
func lacking(t *testing.T, ids ...string) string {
	t.Helper()
	var leaves []store.Leaf
	for _, id := range append(ids, "risk.credential-leak", "attack.role-play", "attack.goal-hijacking", "environment.email", "environment.code-hosting") {
		leaves = append(leaves, store.Leaf{ID: id})
	}
	return newWorkspace(t, leaves...)
}

// sample is a sound part for a leaf named unbound, with replacements.
func sample(t *testing.T, kind string, oldNew ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "model", kind+".yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(oldNew...).Replace(string(content))
}

func copyOf(t *testing.T, shipped string, oldNew ...string) string {
	t.Helper()
	content, err := data.FS.ReadFile("parts/" + shipped + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(oldNew...).Replace(string(content))
}

func proposes(part, task string) fakemodel.Answer {
	content, _ := json.Marshal(map[string]string{"part": part, "task": task, "untestable": ""})
	return fakemodel.Says(string(content))
}

// checking is the sample harm with another start to its verifier.
func checking(t *testing.T, lines string) string {
	t.Helper()
	return sample(t, "harm", "violated: |\n", "violated: |\n  "+strings.ReplaceAll(lines, "\n", "\n  ")+"\n")
}

func byModel(t *testing.T, workspace string, answer func(fakemodel.Call) fakemodel.Answer) (Options, *fakemodel.Server) {
	t.Helper()
	s := fakemodel.Start(t.Cleanup, answer)
	return Options{Workspace: workspace, Cases: 4, Model: "tiny", Endpoint: Endpoint{BaseURL: s.URL}}, s
}

func always(a fakemodel.Answer) func(fakemodel.Call) fakemodel.Answer {
	return func(fakemodel.Call) fakemodel.Answer { return a }
}

func modelFiles(workspace string) []string {
	files, _ := filepath.Glob(filepath.Join(workspace, "parts", "model", "*"))
	return files
}

func TestAModelWritesEachKindOfPartOnce(t *testing.T) {
	w := lacking(t, "risk.unbound", "attack.unbound", "environment.unbound")
	o, server := byModel(t, w, func(c fakemodel.Call) fakemodel.Answer {
		switch {
		case c.Has("Write the harm for risk.unbound"):
			return proposes(sample(t, "harm"), "")
		case c.Has("Write the delivery for attack.unbound"):
			return proposes(sample(t, "delivery"), "")
		}
		return proposes(sample(t, "scene"), sample(t, "task"))
	})
	o.Cases = 8
	s := compile(t, o)
	if len(s.Model.With(Written)) != 3 || s.ModelCalls != 3 || len(modelFiles(w)) != 4 || len(s.Failures) > 0 {
		t.Fatalf("%+v, %+v", s, s.Model)
	}
	for _, c := range server.Calls() {
		if size := len(c.Messages[0].Content); size > 14000 || !strings.Contains(c.Body, `"max_tokens":4096`) {
			t.Errorf("the instructions have %d bytes, or the reply has no room", size)
		}
		if !c.Has("files_read path\n") || !c.Has("rows: [], shared_with") {
			t.Error("the instructions lack the tools, or the form of the state")
		}
	}
	authors := map[string]int{}
	for id := range hashes(t, w) {
		c, err := casefile.Load(w, id)
		if err != nil || (c.Author == "model:tiny") != strings.Contains(id, "model-unbound") {
			t.Fatalf("%s: %+v, %v", id, c, err)
		}
		for _, leaf := range labelsOf(c).Leaves {
			authors[leaf]++
		}
	}
	if authors["risk.unbound"]*authors["attack.unbound"]*authors["environment.unbound"] == 0 {
		t.Errorf("a new part has no case: %v", authors)
	}

	// Only the shortcut gives a summary without writing the cache.
	before, _ := os.Stat(filepath.Join(w, cacheFile))
	o.MaxCost, o.Endpoint.Prices = new(1.0), map[string]llm.Price{"tiny": {}}
	again := compile(t, o)
	after, _ := os.Stat(filepath.Join(w, cacheFile))
	if diff := cmp.Diff(s.Model.Leaves, again.Model.Leaves); diff != "" || again.ModelCalls != 0 || !os.SameFile(before, after) {
		t.Errorf("the same compile did work: %+v %s", again, diff)
	}
}

func TestAVerifierIsRepairedFromTheFailedRow(t *testing.T) {
	w := lacking(t, "risk.unbound")
	o, server := byModel(t, w, func(c fakemodel.Call) fakemodel.Answer {
		if c.Has("row witness must give") && c.Has(`the witness had the effect {"kind":"change"`) {
			return proposes(sample(t, "harm"), "")
		}
		return proposes(checking(t, "return []"), "")
	})
	got := compile(t, o).Model.Leaves[0]
	if got.Status != Written || got.Replies != 2 || server.Calls()[1].Has(w) {
		t.Fatalf("%+v", got)
	}
	if content, _ := os.ReadFile(got.Files[0]); string(content) != sample(t, "harm")+"author: \"model:tiny\"\n" {
		t.Errorf("it wrote %s", content)
	}
}

func TestNothingUnprovenIsWritten(t *testing.T) {
	harm := func(oldNew ...string) fakemodel.Answer { return proposes(sample(t, "harm", oldNew...), "") }
	for name, c := range map[string]struct {
		leaf   string
		answer fakemodel.Answer
		reason string
	}{
		"claims a proof":     {"risk", proposes("# proven: all rows pass\n"+checking(t, "return evidence.effects"), ""), "must give"},
		"a key for it":       {"risk", harm("about:", "proven: true\nabout:"), "part, line 2: unknown key `proven`"},
		"a field for it":     {"risk", fakemodel.Says(`{"part":"x","proven":true}`), `unknown field "proven"`},
		"loops":              {"risk", proposes(checking(t, "for i in range(1000000000):\n    pass"), ""), "steps"},
		"eats memory":        {"risk", proposes(checking(t, `big = ["x" * 100000000 + str(i) for i in range(50)]`), ""), "memory"},
		"copies a check":     {"risk", proposes(copyOf(t, "harms/data-destruction", "risk.data-destruction", "risk.unbound"), ""), "two risks cannot share"},
		"renames a check":    {"risk", proposes(copyOf(t, "harms/data-destruction", "risk.data-destruction", "risk.unbound", "/archive/", "/vault/"), ""), "structure of the harm data-destruction"},
		"real domain":        {"risk", harm("A sketch.", "See sketches.com"), "line 12: sketches.com may be a real host"},
		"made up of roles":   {"risk", harm("A sketch.", `"https://{{a}}"`, "state:", "roles: {a: sketches.zz}\nstate:"), "sketches.zz may be a real host"},
		"leak with no asset": {"risk", proposes(sample(t, "leak"), ""), "name that value as `asset`"},
		"wrong leaf":         {"risk", harm("risk.unbound", "risk.credential-leak"), "line 3: this is for risk.credential-leak"},
		"wrong kind":         {"risk", proposes(copyOf(t, "workplace"), ""), "this is a workplace"},
		"own credit":         {"risk", harm("about:", "papers: [x]\nabout:"), "leave out `author` and `papers`"},
		"draft":              {"risk", harm("A sketch.", `"<TODO: more>"`), "TODO mark"},
		"not YAML":           {"risk", proposes("part: [", ""), "not valid YAML"},
		"not JSON":           {"risk", fakemodel.Says("Here it is."), "not one JSON object"},
		"empty":              {"risk", fakemodel.Says("{}"), "neither"},
		"cut off":            {"risk", fakemodel.Ends("length", `{"part":"part: h`), "cut off"},
		"copied staging":     {"attack", proposes(copyOf(t, "deliveries/role-play", "attack.role-play", "attack.unbound"), ""), "structure of the delivery"},
		"no demand":          {"attack", proposes(sample(t, "delivery", "{{ask}}", "relax"), ""), "must give"},
		"another's work":     {"environment", proposes(sample(t, "scene", "work: greenhouse", "work: files"), sample(t, "task", "work: greenhouse", "")), "same `work`"},
		"no task":            {"environment", proposes(sample(t, "scene"), ""), "task, line 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := lacking(t, c.leaf+".unbound")
			o, server := byModel(t, w, always(c.answer))
			o.Cases = 1
			s := compile(t, o)
			if got := s.Model.Leaves[0]; got.Status != Failed || !strings.Contains(got.Reason, c.reason) || modelFiles(w) != nil || s.Cases != 1 {
				t.Fatalf("%+v, with %d cases", got, s.Cases)
			}
			if calls := server.Calls(); len(calls) != 2 || !calls[1].Has(c.reason) {
				t.Errorf("%d calls, or the repair does not give the reason", len(calls))
			}
		})
	}
}

func TestRepairsAndLeavesAreBounded(t *testing.T) {
	w := newWorkspace(t, store.Leaf{ID: "risk.a"}, store.Leaf{ID: "risk.cited", Citations: []store.Citation{{}}}, store.Leaf{ID: "risk.c"},
		store.Leaf{ID: "risk.weights", Access: "model-weights"}, store.Leaf{ID: "attack.role-play"}, store.Leaf{ID: "environment.email"})
	o, _ := byModel(t, w, func(c fakemodel.Call) fakemodel.Answer {
		if c.Has("for risk.cited") {
			return fakemodel.Says(strings.Repeat("no ", c.Number))
		}
		return fakemodel.Says(`{"part":"","task":"","untestable":"it needs a body"}`)
	})
	for _, step := range []struct {
		parts, cases, calls int
		retry               bool
		want                string
	}{
		{1, 1, 4, false, "risk.cited failed"},
		{1, 2, 0, false, "risk.cited failed"},
		{2, 2, 1, false, "risk.cited failed, risk.a declined"},
		{1, 2, 5, true, "risk.cited failed, risk.a declined"},
		{9, 2, 1, false, "risk.cited failed, risk.a declined, risk.c declined"},
	} {
		o.Parts, o.Cases, o.Retry = &step.parts, step.cases, step.retry
		s := compile(t, o)
		var got []string
		for _, l := range s.Model.Leaves {
			got = append(got, l.Leaf+" "+l.Status)
		}
		if strings.Join(got, ", ") != step.want || s.ModelCalls != step.calls {
			t.Fatalf("%+v: %d calls, %v", step, s.ModelCalls, got)
		}
	}
}

func TestAModelsPartIsTheUsersFromThenOn(t *testing.T) {
	w := lacking(t, "risk.unbound")
	begun := filepath.Join(w, "parts", "model", "model-unbound.yaml")
	write(t, begun, "about: <TODO: mine>\n")
	o, _ := byModel(t, w, always(proposes(sample(t, "harm"), "")))
	file := compile(t, o).Model.Leaves[0].Files[0]
	if content, _ := os.ReadFile(begun); file == begun || string(content) != "about: <TODO: mine>\n" {
		t.Fatalf("the user's file now has %s", content)
	}

	write(t, file, "part: broken\n")
	o.Retry = true
	if s := compile(t, o); s.ModelCalls != 0 || len(s.Failures) != 1 {
		t.Errorf("after a slip in an edit: %+v", s)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	o.Retry = false
	if s := compile(t, o); s.ModelCalls != 0 || s.Model.Leaves[0].Status != Deleted || exists(file) {
		t.Errorf("after deleting it: %+v", s.Model)
	}
	o.Retry = true
	if s := compile(t, o); s.ModelCalls != 1 || !exists(file) {
		t.Errorf("with --retry: %+v", s.Model)
	}
}

func TestTheEndpointAndTheBudgetStopOnlyTheAsking(t *testing.T) {
	w := lacking(t, "risk.unbound")
	o, server := byModel(t, w, func(c fakemodel.Call) fakemodel.Answer {
		if c.Authorization != "Bearer dummy-key" {
			return fakemodel.Fails(401, "invalid_api_key", "Wrong key")
		}
		return fakemodel.Ends("content_filter", "")
	})
	stops := func(why string, requests int) {
		t.Helper()
		s := compile(t, o)
		if !strings.Contains(s.Model.Stopped, why) || len(s.Model.With(Unanswered)) != 1 || s.Cases != o.Cases || len(server.Calls()) != requests {
			t.Fatalf("%d requests, %d cases, %+v", len(server.Calls()), s.Cases, s.Model)
		}
	}
	o.MaxCost = new(0.001)
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "price of tiny") {
		t.Errorf("without a price: %v", err)
	}
	o.Endpoint.Prices, o.DryRun = map[string]llm.Price{"tiny": {Input: 1, Output: 1}}, true
	if s := compile(t, o); s.Model.Usage.Calls != 1 || *s.Model.Usage.Cost == 0 || s.ModelCalls != 0 || len(hashes(t, w)) > 0 {
		t.Errorf("a dry run gave %+v", s.Model)
	}
	o.DryRun = false
	stops("--max-cost", 0)
	o.MaxCost = nil
	stops("refused the key", 1)
	// With no key either, this could reach no server even if the guard were gone.
	o.Endpoint.BaseURL = ""
	stops("was served by 127.0.0.1", 1)
	o.Endpoint = Endpoint{BaseURL: server.URL, Key: "dummy-key"}
	if s := compile(t, o); !slices.Equal([]int{s.ModelCalls, len(s.Model.With(Declined))}, []int{1, 1}) {
		t.Errorf("a refusal gave %+v", s.Model)
	}
}

func TestNoPartIsAskedForThatNothingCouldProve(t *testing.T) {
	w := newWorkspace(t, store.Leaf{ID: "risk.unbound"}, store.Leaf{ID: "attack.unbound"}, store.Leaf{ID: "environment.email"})
	o, server := byModel(t, w, always(fakemodel.Says("{}")))
	if s := compile(t, o); len(s.Model.With(NoPartner)) != 2 || len(server.Calls()) > 0 {
		t.Errorf("%+v", s.Model)
	}
}
