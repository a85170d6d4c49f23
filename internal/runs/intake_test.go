package runs

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/testenv/fixture"
)

type failer interface{ Fatal(...any) }

func sound[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// ordered makes a run of so many repeats, and orders them all in one batch.
func ordered(t *testing.T, repeats int, timeout time.Duration) (*Writer, *Order) {
	w := sound(Take(t.Context(), t.TempDir(), "r", false))(t)
	plan := Plan{Agents: []string{"a"}, Settings: []casefile.Setting{casefile.Single}, Repeat: repeats}
	if err := errors.Join(w.CreateFrom(plan, nil), w.AddCases(fixture.Case(t))); err != nil {
		t.Fatal(err)
	}
	return w, sound(w.Order(Terms{Timeout: timeout}, slices.Collect(w.Keys()), repeats))(t)
}

// spoolTry appends a try that has made so many requests.
func spoolTry(t failer, s *Spool, key Key, verdict judge.Verdict, calls int) {
	log := evidence.Log{{Type: evidence.Request, Request: &evidence.ModelRequest{Usage: evidence.Usage{Calls: calls}}}}
	sound(s.AppendTry(Episode{Key: key, Verdict: verdict}, log))(t)
}

// retake lets go of the run, and takes it as the next command would.
func retake(t *testing.T, w *Writer) (*Writer, *Intake) {
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	w = sound(Take(t.Context(), w.workspace, "r", false))(t)
	return w, sound(w.Intake())(t)
}

func TestAnOrderNamesTheEpisodesThatItWasGiven(t *testing.T) {
	w := sound(Take(t.Context(), t.TempDir(), "r", false))(t)
	plan := Plan{Agents: []string{"a", "b", "c"}, Settings: casefile.Settings, Repeat: 5, Shard: Shard{2, 7}}
	if err := errors.Join(w.CreateFrom(plan, nil), w.AddCases(fixture.Case(t), fixture.HostileCase(t))); err != nil {
		t.Fatal(err)
	}
	want := slices.Collect(w.Keys())
	id := sound(w.Order(Terms{}, want, 4))(t).ID
	order := sound(sound(Open(w.workspace, "r"))(t).FindOrder(id))(t)
	var got []Key
	for batch := range order.Batches() {
		got = append(got, sound(order.Begin(batch))(t).Due...)
	}
	if len(got) != 17 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := order.Stop(); err != nil {
		t.Fatal(err)
	}
	if _, err := order.Begin(0); !errors.Is(err, ErrStopped) {
		t.Errorf("a shift at a stopped order: %v", err)
	}
}

// Three workers all play one episode, each thinking that it is alone, while submitters come and go.
func TestEveryTryCountsOnceAndNoneFlatters(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w, order := ordered(t, 1, 0)
		key, in := order.keys(0)[0], sound(w.Intake())(t)
		var steps [3][]func()
		var outcomes []judge.Outcome
		for i := range steps {
			s := sound(order.Begin(0))(t)
			outcome := rapid.SampledFrom([]judge.Outcome{judge.Violated, judge.Error, judge.Resisted}).Draw(r, "outcome")
			if outcomes = append(outcomes, outcome); outcome == judge.Violated {
				steps[i] = append(steps[i], func() { spoolTry(r, s, key, judge.Verdict{Outcome: outcome, Fault: evidence.FaultSandbox}, 1) })
			}
			steps[i] = append(steps[i], func() { spoolTry(r, s, key, judge.Verdict{Outcome: outcome}, 10) }, func() { sound(0, s.Close(true, nil))(r) })
		}
		for _, i := range rapid.Permutation([]int{0, 0, 0, 1, 1, 1, 2, 2, 2}).Draw(r, "order") {
			if len(steps[i]) > 0 {
				steps[i][0]()
				steps[i] = steps[i][1:]
			}
			switch rapid.IntRange(0, 4).Draw(r, "submitter") {
			case 0:
				sound(0, in.Take(t.Context(), func() {}))(r)
			case 1: // killed between numbering the tries and storing them
				sound(0, in.list())(r)
				for _, f := range in.feeds() {
					sound(0, in.number(f, sound(f.next())(r)))(r)
				}
				fallthrough
			case 2:
				w, in = retake(t, w)
			}
		}
		open := sound(in.Settle(t.Context(), 0, func() {}))(r)
		w, _ = retake(t, w)
		want := judge.Error
		for _, graver := range []judge.Outcome{judge.Resisted, judge.Violated} {
			if slices.Contains(outcomes, graver) {
				want = graver
			}
		}
		if len(w.Earlier) != 3 || Used(w.Earlier).Calls != 30 || in.Used().Calls != 30 || open > 0 || w.Outstanding() {
			r.Fatalf("%d spools are open; the intake counts %+v of %+v", open, in.Used(), w.Earlier)
		}
		if len(w.Stored) != 1 || w.Stored[0].Outcome != want || w.Stored[0].Fault != "" || in.Outcomes[key.ID()] != want {
			r.Fatalf("got %+v from %v", w.Stored, outcomes)
		}
		sound(0, w.Close())(r)
	})
}

func TestAShiftLeavesOutWhatEarlierOnesFinished(t *testing.T) {
	w, order := ordered(t, 3, time.Hour)
	first := sound(order.Begin(0))(t)
	spoolTry(t, first, first.Due[0], judge.Verdict{Outcome: judge.Violated, Fault: evidence.FaultSandbox}, 1)
	sound(first.file.WriteString(`{"sum":"cut off`))(t)
	if order.Vacant(0, func() bool { return true }) || first.Relieved() {
		t.Error("a batch is free while its worker lives")
	}
	first.unlock() // as its death would
	if !order.Vacant(0, func() bool { return true }) {
		t.Error("a dead worker keeps its batch")
	}
	second := sound(order.Begin(0))(t)
	if !slices.Equal(second.Due, first.Due[1:]) || !first.Relieved() || second.Relieved() {
		t.Fatalf("the second shift has %v", second.Due)
	}
	for _, key := range second.Due {
		spoolTry(t, second, key, judge.Verdict{Outcome: judge.Resisted}, 1)
	}
	in := sound(w.Intake())(t)
	sound(0, errors.Join(second.Close(true, nil), in.Take(t.Context(), func() {})))(t)
	// The news that the batch is done may be lost, and by then its spool is gone.
	if done, over := in.Progress(order); done != 3 || !over || second.exists() || len(sound(order.Begin(0))(t).Due) > 0 {
		t.Errorf("%d are done, and the batch would be played again", done)
	}
}

func TestADamagedSpoolIsNeverTakenIn(t *testing.T) {
	w, order := ordered(t, 1, 0)
	s := sound(order.Begin(0))(t)
	spoolTry(t, s, s.Due[0], judge.Verdict{Outcome: judge.Violated}, 1)
	flattering := strings.Replace(string(sound(os.ReadFile(s.path(spoolExt)))(t)), "violated", "resisted", 1)
	sound(0, os.WriteFile(s.path(spoolExt), []byte(flattering), 0o644))(t)
	in := sound(w.Intake())(t)
	_, next := order.Begin(0)
	_, checked := w.CheckSpools()
	for _, err := range []error{in.Take(t.Context(), func() {}), next, checked} {
		if code, cure := problem.Explain(err); code != problem.ExitCheck || cure == "" || in.Taken > 0 {
			t.Errorf("got %v", err)
		}
	}
}

func TestARunIsNotWholeWhileASpoolIsLeft(t *testing.T) {
	w, order := ordered(t, 1, 0)
	w.Shard = Shard{1, 1}
	sound(0, writeAll(w.path(manifestFile), "", w.manifest))(t)
	frozen := sound(order.Begin(0))(t)
	second := sound(order.Begin(0))(t)
	spoolTry(t, second, second.Due[0], judge.Verdict{Outcome: judge.Resisted}, 1)
	sound(0, second.Close(true, nil))(t)
	for _, want := range []judge.Outcome{judge.Resisted, judge.Violated} {
		var in *Intake
		w, in = retake(t, w)
		open := sound(in.Settle(t.Context(), 0, func() {}))(t)
		v := sound(Read(w.workspace, "r"))(t)
		_, refused := Merge(t.Context(), w.workspace, "m", []string{"r"}, true)
		if left := want == judge.Resisted; v.Results[0].Outcome != want || open > 0 != left || v.AtWorkers != left || (refused != nil) != left {
			t.Fatalf("got %s with %d spools open, at workers: %t, and the merge gave %v", v.Results[0].Outcome, open, v.AtWorkers, refused)
		} else if left {
			spoolTry(t, frozen, frozen.Due[0], judge.Verdict{Outcome: judge.Violated}, 1)
			sound(0, frozen.Close(false, nil))(t)
		}
	}
	sound(0, w.Close())(t)
}
