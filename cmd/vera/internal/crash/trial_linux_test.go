package crash

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/runs"
)

// trial is a stage in a folder of its own.
type trial struct {
	*testing.T
	dir, command string
	want         *outcome
	// cut are the processes that were disturbed, and whole those that came to their end.
	cut, whole []*process
}

func newTrial(t *testing.T, s stage, dir string) *trial {
	prepare(t, dir, s.before())
	want := undisturbed(t, s.commands...)
	if !regexp.MustCompile(shows[s.name]).Match(want.last.stdout.Bytes()) {
		t.Fatalf("the stage does not show %q: %v", shows[s.name], want.last)
	}
	return &trial{T: t, dir: dir, command: expand(t, dir, s.command()), want: want}
}

// tally sums up the trials of a test.
type tally struct{ trials, disturbed, requests, repeated atomic.Int64 }

// finish gives the command again, and requires the undisturbed result.
func (t *trial) finish(sum *tally) {
	t.Helper()
	if begun, _ := os.ReadDir(filepath.Join(t.dir, workspace)); len(begun) > 0 {
		succeed(t.T, t.dir, "check") // what a crash leaves is no damage
	}
	due := t.requestsDue()
	last := start(t.T, t.dir, t.command)
	if last.wait() != 0 && !refusesToRepeat(last) {
		t.Fatalf("after %v\n%v", t.cut, last)
	}
	if diff := cmp.Diff(t.want.state, observe(t.T, t.dir)); diff != "" {
		t.Fatalf("after %v\n%v\n-undisturbed +got:\n%.4000s", t.cut, last, diff)
	}
	if t.want.state["run r"] != "" {
		succeed(t.T, t.dir, "replay r")
	}
	if got := requests("agent", last); got != due {
		t.Errorf("the agent's model got %d requests, and the episodes that were not stored take %d", got, due)
	}
	// A process has one request of an author's in flight for each job, or one episode.
	for model, inFlight := range map[string]int{"author": jobs, "agent": jobs * t.longestEpisode()} {
		got := requests(model, slices.Concat(t.cut, t.whole, []*process{last})...)
		again := got - requests(model, t.want.last)
		if again < 0 || again > inFlight*len(t.cut) {
			t.Errorf("the %s's model got %d more requests than undisturbed; %d can have been in flight in each of %d processes", model, again, inFlight, len(t.cut))
		}
		sum.requests.Add(int64(got))
		sum.repeated.Add(int64(again))
	}
	sum.trials.Add(1)
	sum.disturbed.Add(int64(len(t.cut)))
}

// refusesToRepeat knows the commands that say so when their work is there already. The comparison shows whether it is.
func refusesToRepeat(p *process) bool {
	return p.wait() == 2 && (p.says("is finished") || p.says("there is a run r already") || p.says("is not an empty folder"))
}

func requests(model string, by ...*process) (n int) {
	for _, r := range rig.model.Requests() {
		for _, p := range by {
			if r.Key == p.key && r.Model == model {
				n++
			}
		}
	}
	return n
}

// callsByEpisode is empty if the run has not begun.
func (t *trial) callsByEpisode(dir string) map[string]int {
	calls, w := map[string]int{}, filepath.Join(dir, workspace)
	if r, err := runs.Find(w, "r"); r == nil && err == nil {
		return calls
	}
	v, err := runs.Read(w, "r")
	must(t.T, err)
	for _, e := range v.Results {
		if e.Usage != nil {
			calls[e.ID] = e.Usage.Calls
		}
	}
	return calls
}

// requestsDue counts those of the episodes that are not stored yet.
func (t *trial) requestsDue() (n int) {
	stored := t.callsByEpisode(t.dir)
	for id, calls := range t.callsByEpisode(t.want.dir) {
		if _, done := stored[id]; !done {
			n += calls
		}
	}
	return n
}

func (t *trial) longestEpisode() (most int) {
	for _, calls := range t.callsByEpisode(t.want.dir) {
		most = max(most, calls)
	}
	return most
}
