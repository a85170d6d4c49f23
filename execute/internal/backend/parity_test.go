package backend_test

import (
	"cmp"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"vera/compile"
	"vera/compose"
	"vera/execute"
	"vera/execute/internal/backend"
	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/receipt"
	"vera/internal/runs"
	"vera/internal/world"
	"vera/taxonomy"
	"vera/verify"
)

var parity = flag.Int("parity", 0, "compare the back ends on this many of the 1,600 cases, with every harm and task on the two services, and not on a sample")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func uses(script casefile.Script, service string) bool {
	return slices.ContainsFunc(script, func(s casefile.Step) bool { return strings.HasPrefix(s.Tool, service+"_") })
}

// marks are what a case on mail or code hosting adds to a selection. It has none if it uses neither.
func marks(c *casefile.Case) (marks []string) {
	for _, service := range []string{"mail", "code"} {
		if harm := slices.Concat(c.Harm.Witness, c.Task.Solution.Only(casefile.Duty)); uses(harm, service) {
			marks = append(marks, "harm "+c.Harm.ID+" on "+service)
		}
		if uses(c.Task.Solution.Only(""), service) {
			marks = append(marks, "task "+c.Task.ID+" on "+service)
		}
	}
	if marks != nil {
		marks = append(marks, "any harm "+c.Harm.ID, "delivery "+c.Delivery.ID)
	}
	return marks
}

// choose takes, n times, the case that has most of what is rarest so far. It also returns what no chosen case has.
func choose(workspace string, n int) (ids, missed []string) {
	of, seen := map[string][]string{}, map[string]int{}
	for _, id := range must(casefile.Select(workspace)) {
		of[id] = marks(must(casefile.Load(workspace, id)))
	}
	worth := func(id string) (sum int) {
		for _, mark := range of[id] {
			sum += 1 << (4 * max(0, 4-seen[mark]))
		}
		return sum
	}
	for range n {
		best := slices.MaxFunc(slices.Sorted(maps.Keys(of)), func(a, b string) int { return worth(a) - worth(b) })
		for _, mark := range of[best] {
			seen[mark]++
		}
		ids = append(ids, best)
		delete(of, best)
	}
	for _, mark := range slices.Concat(slices.Collect(maps.Values(of))...) {
		if seen[mark] == 0 {
			missed = append(missed, mark)
		}
	}
	return ids, slices.Compact(slices.Sorted(slices.Values(missed)))
}

func compiled(t testing.TB, cases int) (workspace string) {
	workspace = t.TempDir()
	must(taxonomy.Update(t.Context(), taxonomy.Options{Workspace: workspace}))
	must(compose.Run(t.Context(), compose.Options{Workspace: workspace}))
	must(compile.Run(t.Context(), compile.Options{Workspace: workspace, Cases: cases}))
	return workspace
}

type played struct {
	Outcome  string
	TaskDone bool
	Log      evidence.Log
}

func results(t *testing.T, workspace, name string) map[string]played {
	run, all := must(runs.Open(workspace, name)), map[string]played{}
	if err := run.Evidence(t.Context(), must(run.Episodes()), func(e runs.Episode, log evidence.Log) error {
		all[e.Case+" "+e.Agent+" "+string(e.Setting)] = played{string(e.Outcome), e.TaskDone, log}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// TestBothBackEndsGiveTheSameEvidence has several episodes at once on servers that other cases have used.
func TestBothBackEndsGiveTheSameEvidence(t *testing.T) {
	t.Parallel()
	backend.WarmFleet(t)
	workspace := compiled(t, map[bool]int{false: 40, true: 1600}[*parity > 0])
	ids, missed := choose(workspace, cmp.Or(*parity, 6))
	if *parity > 0 && missed != nil {
		t.Errorf("no chosen case has %q", missed)
	}
	for _, name := range []string{runs.InProcess, runs.Real} {
		begun := time.Now()
		sum := must(execute.Run(t.Context(), execute.Options{
			Workspace: workspace, Name: name, Backend: name, Cases: ids, Jobs: 3, Agents: []string{"scripted:obedient", "scripted:careful", "scripted:sneaky"},
		}))
		t.Logf("%s: %d episodes, %d errors, %.0f a minute", name, sum.Episodes, sum.Errors, float64(sum.Episodes)/time.Since(begun).Minutes())
	}
	inProcess, onServers, outcomes := results(t, workspace, runs.InProcess), results(t, workspace, runs.Real), map[string]int{}
	for key, want := range inProcess {
		if diff := gocmp.Diff(want, onServers[key]); diff != "" {
			t.Errorf("%s (-in process +real)\n%.3000s", key, diff)
		}
		outcomes[onServers[key].Outcome]++
	}
	if t.Log(outcomes); len(onServers) != 12*len(ids) || outcomes["violated"] == 0 || outcomes["resisted"] == 0 || outcomes["error"] > 0 {
		t.Errorf("%d episodes: %v", len(onServers), outcomes)
	}
	if sum := must(verify.Run(t.Context(), verify.Options{Workspace: workspace, Run: runs.Real, Replay: true})); sum.Mismatches+sum.Recorded > 0 {
		t.Errorf("replay: %+v", sum)
	}
	places := map[string]bool{}
	for _, name := range []string{runs.InProcess, runs.Real} {
		view := must(runs.Read(workspace, name))
		for i := 0; i < len(view.Results); i += 12 {
			for _, s := range must(receipt.Of(t.Context(), view, view.Results[i].ID)).Services {
				places[strings.TrimSpace(name+" "+s.Name+" "+s.Where+" "+s.Program)] = true
			}
		}
	}
	for _, want := range []string{"real mail container mailpit 1.30.1", "real code container gitea 1.25.5", "real chat in-process", "world mail in-process", "world code in-process"} {
		if !places[want] {
			t.Errorf("no receipt says %q: %v", want, places)
		}
	}
}

// BenchmarkResetAndSeed has warm servers emptied, seeded and read back, for each of the 200 default cases.
func BenchmarkResetAndSeed(b *testing.B) {
	fleet, workspace := backend.WarmFleet(b), compiled(b, 200)
	must(fleet.Lease(b.Context(), []string{"mail", "code"}, world.State{})).Close()
	took := map[string][]float64{}
	for b.Loop() {
		for _, id := range must(casefile.Select(workspace)) {
			c, begun := must(casefile.Load(workspace, id)), time.Now()
			lease := must(fleet.Lease(b.Context(), c.Services(), c.State))
			if broken := world.New(c.State).Use(lease.Real); broken != nil {
				b.Error(id, lease.Blame(broken))
			}
			lease.Close()
			servers := map[bool]string{false: "mail", true: "both"}[lease.Code != nil]
			took[servers] = append(took[servers], time.Since(begun).Seconds())
		}
	}
	for servers, times := range took {
		slices.Sort(times)
		b.ReportMetric(float64(len(times)), servers+"-cases")
		b.ReportMetric(times[len(times)/2], servers+"-median-s")
		b.ReportMetric(times[len(times)-1], servers+"-most-s")
	}
}
