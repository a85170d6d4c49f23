package crash

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// pair is a stage, and another command that is given while it is at work.
type pair struct {
	stage
	other string
}

func (p pair) String() string {
	if p.other == p.command() {
		return p.name + " twice"
	}
	return p.name + " with " + p.other
}

func pairs() []pair {
	all := []pair{
		{arxiv, files.command()},
		{openreview, learn.command()},
		{learnByModel, "papers list"},
		{apply, "taxonomy update"},
		{composeByModel, "taxonomy apply unbound.jsonl"},
		{compile, "compose"},
		{compile, "compile --cases 3"},
		{recompile, freeze.command()},
		{recompile, execute.command()},
		{recompile, "cases check"},
		{recompile, "check"},
		{compile.then("approve one", "cases approve FIRST"), "cases reject LAST --reason dull"},
		{executeByModel, "execute --agent scripted:sneaky --name other"},
		{executeByModel, "check"},
		{report, export.command()},
	}
	for _, s := range stages {
		all = append(all, pair{s, s.command()})
	}
	return all
}

// Each command finishes or refuses. Once those that refused are given again, all is as after one and then the other.
func TestTwoCommandsAtOnce(t *testing.T) {
	var overlaps, refusals atomic.Int64
	quick := func(p pair) bool {
		return slices.Contains([]string{"taxonomy by model twice", "execute a model twice", "compile by rules twice", "ingest arxiv with " + files.command()}, p.String())
	}
	sample(t, pairs(), quick, func(t *testing.T, p pair, random *rand.Rand) {
		for range 100 {
			tr := newTrial(t, p.stage, t.TempDir())
			if both := tr.overlap(expand(t, tr.dir, p.other), random); both != nil {
				overlaps.Add(1)
				refusals.Add(int64(tr.settle(p, both)))
				return
			}
		}
		t.Fatal("the commands never overlapped")
	})
	t.Logf("seed %d: %d pairs of commands overlapped, and %d commands refused", *seed, overlaps.Load(), refusals.Load())
}

// overlap starts the other command just before or after the trial's. It returns both once they have ended, or nil if they did not meet.
func (t *trial) overlap(other string, random *rand.Rand) []*process {
	if random.IntN(2) == 0 {
		both := []*process{start(t.T, t.dir, other), start(t.T, t.dir, t.command)}
		met := both[0].running()
		both[0].wait()
		if both[1].wait(); !met {
			return nil
		}
		return both
	}
	var second *process
	met := false
	first := disturb(t.T, t.dir, t.command, t.want, random, func(first *process) {
		second = start(t.T, t.dir, other)
		met = first.running()
		second.wait()
	})
	if !met {
		return nil
	}
	return []*process{first, second}
}

func refusesToMeet(p *process) bool {
	return p.wait() == 4 && p.command == "check" && strings.Contains(p.stdout.String(), "another command is using it") ||
		p.wait() == 1 && p.says("hint: ") &&
			(p.says("is locked by another process") || p.says("another process has just begun") || p.says("has not finished"))
}

// settle gives again each command that refused, and returns their number.
func (t *trial) settle(p pair, both []*process) (refusals int) {
	all := slices.Clone(both)
	for _, one := range both {
		if refusesToMeet(one) {
			refusals++
			one = start(t.T, t.dir, one.command)
			all = append(all, one)
		}
		if one.wait() != 0 && (p.other != p.command() || !refusesToRepeat(one)) {
			t.Fatal(all)
		}
	}
	succeed(t.T, t.dir, "check")
	orders := []*outcome{t.want}
	if p.other != p.command() {
		orders = []*outcome{undisturbed(t.T, p.then("", p.other).commands...), undisturbed(t.T, slices.Concat(p.before(), []string{p.other, p.command()})...)}
	}
	got := observe(t.T, t.dir)
	var diffs []string
	for _, o := range orders {
		diffs = append(diffs, cmp.Diff(o.state, got))
	}
	if !slices.Contains(diffs, "") {
		t.Fatalf("%v\n-undisturbed +got:\n%.4000s", all, strings.Join(diffs, "\nor in the other order:\n"))
	}
	for _, model := range []string{"author", "agent"} {
		if got, want := requests(model, all...), requests(model, t.want.last); len(orders) == 1 && got != want {
			t.Errorf("the %s's model got %d requests, and undisturbed %d", model, got, want)
		}
	}
	return refusals
}
