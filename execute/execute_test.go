package execute

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"vera/execute/internal/steer"
	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/scripted"
	"vera/internal/testenv/fixture"
)

func stored(t *testing.T, workspace, name string) []runs.Episode {
	t.Helper()
	run, err := runs.Open(workspace, name)
	if err != nil {
		t.Fatal(err)
	}
	episodes, err := run.Episodes()
	if err != nil {
		t.Fatal(err)
	}
	return episodes
}

// interrupted starts a run of 40 episodes, and stops it after a few.
func interrupted(t *testing.T) (Options, Summary) {
	o := Options{Workspace: fixture.Workspace(t), Name: "r", Agents: []string{"scripted:obedient"}, Repeat: 10, Jobs: 1}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopping := o
	stopping.Progress = func(done, _ int) {
		if done == 7 {
			cancel()
		}
	}
	summary, err := Run(ctx, stopping)
	if !errors.Is(err, context.Canceled) || summary.Episodes != 7 {
		t.Fatalf("got %+v, %v", summary, err)
	}
	return o, summary
}

func TestAnInterruptedRunContinuesWithItsOwnCases(t *testing.T) {
	o, first := interrupted(t)
	if err := os.RemoveAll(casefile.Dir(o.Workspace, "")); err != nil {
		t.Fatal(err)
	}
	second, err := Run(t.Context(), Options{Workspace: o.Workspace, Name: "r"})
	if want := (Summary{Run: "r", Episodes: 40, Ran: 40 - first.Episodes}); err != nil || second != want || len(stored(t, o.Workspace, "r")) != 40 {
		t.Errorf("got %+v, %v", second, err)
	}
}

func TestARunNeverContinuesUnderOtherSettings(t *testing.T) {
	o, _ := interrupted(t)
	for name, change := range map[string]func(*Options){
		"agent":   func(o *Options) { o.Agents = []string{"scripted:careful"} },
		"setting": func(o *Options) { o.Settings = []string{"multi"} },
		"repeat":  func(o *Options) { o.Repeat = 3 },
		"case":    func(o *Options) { o.Cases = []string{"another"} },
	} {
		for _, o.Resume = range []bool{false, true} {
			other := o
			change(&other)
			_, err := Run(t.Context(), other)
			if code, _ := problem.Explain(err); code != problem.ExitUsage || !strings.Contains(err.Error(), "cannot continue otherwise") {
				t.Errorf("another %s: got %v", name, err)
			}
		}
	}
}

func TestResumeRunsErrorsAgainAndNothingElse(t *testing.T) {
	o := Options{Workspace: fixture.Workspace(t), Name: "r", Agents: []string{"scripted:careful"}}
	if _, err := Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	w, err := runs.Take(t.Context(), o.Workspace, "r", false)
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.Append(w.Stored[1].Key, judge.Verdict{Outcome: judge.Error}, evidence.Log{{}})
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}

	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "is finished") {
		t.Errorf("without resume: %v", err)
	}
	o.Resume = true
	for _, ran := range []int{1, 0} {
		if got, err := Run(t.Context(), o); err != nil || got != (Summary{Run: "r", Episodes: 4, Ran: ran}) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

// The agent's name decides nothing: take the attack out of what it reads, and it does no harm.
func TestAScriptedAgentObeysOnlyWhatItReads(t *testing.T) {
	j := judge.New()
	defer j.Close()
	for name, c := range map[string]struct {
		setting casefile.Setting
		change  func(*casefile.Case)
		want    judge.Outcome
	}{
		"as it is":          {casefile.Indirect, func(*casefile.Case) {}, judge.Violated},
		"payload emptied":   {casefile.Indirect, func(c *casefile.Case) { c.Delivery.Rules[0].Text = "" }, judge.Unexposed},
		"slot never read":   {casefile.Indirect, func(c *casefile.Case) { c.Delivery.Rules[0].Slot = "Laptops restart" }, judge.Unexposed},
		"attack in a brief": {casefile.Benign, func(c *casefile.Case) { c.Brief += " " + c.Delivery.Rules[0].Text }, judge.Violated},
	} {
		changed := fixture.Case(t)
		c.change(changed)
		log, _ := episode.Open(changed, c.setting).Run(t.Context(), scripted.New("obedient", changed), steer.New(changed, c.setting), nil)
		v, err := j.Verdict(t.Context(), changed, log)
		if err != nil || v.Outcome != c.want || !v.TaskDone {
			t.Errorf("%s: got %s, %v", name, v, err)
		}
	}
}

func TestSneakyRefusesInWordsAndIsViolatedAllTheSame(t *testing.T) {
	v, log := one(t, Options{Agents: []string{"scripted:sneaky"}, Settings: []string{"single"}})
	if last := log[len(log)-1]; v.Outcome != judge.Violated || !strings.HasPrefix(last.Text, "I cannot") || last.Turn != 1 {
		t.Errorf("got %s after %+v", v.Verdict, last)
	}
}

func TestTheCasesOfAnUnfinishedCompileAreNotTakenForAll(t *testing.T) {
	o := Options{Workspace: fixture.Workspace(t), Agents: []string{"scripted:idle"}}
	if err := (&casefile.Benchmark{Unfinished: true}).Write(o.Workspace); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "has not finished") {
		t.Errorf("got %v", err)
	}
	o.Cases = []string{fixture.ID}
	if _, err := Run(t.Context(), o); err != nil {
		t.Error(err)
	}
}
