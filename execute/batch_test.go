package execute

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/testenv/scriptmodel"
)

// A reply costs 0.01 at this price, and a request at most 1.
const priced = "agent: {retries: 0, max_tokens: 1000, prices: {m: {input: 0, output: 1000}}}"

func TestRepeatsAreEachAskedAndRunAtOnce(t *testing.T) {
	var all sync.WaitGroup
	all.Add(16)
	o, server := against(t, func(r scriptmodel.Request) scriptmodel.Answer {
		if r.Turn == 1 {
			all.Done()
			all.Wait()
		}
		return declines
	}, "")
	o.Repeat, o.Jobs = 16, 16
	if summary, err := Run(t.Context(), o); err != nil || summary.Episodes != 16 || summary.Usage.Calls != len(server.Requests()) || summary.Usage.Cost != nil {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestAgentsShareAnEndpointsRateLimit(t *testing.T) {
	t.Parallel()
	for _, limit := range []string{"requests_per_minute: 600", "tokens_per_minute: 1200000"} { // a request has over 2,000
		o, server := against(t, always(declines), "agents: {a: {use: 'openai:m', "+limit+"}, b: {use: 'openai:n'}}")
		o.Agents, o.Repeat = []string{"a", "b"}, 4
		began := time.Now()
		_, err := Run(t.Context(), o)
		if least := time.Duration(len(server.Requests())-11) * 100 * time.Millisecond; err != nil || least < time.Second || time.Since(began) < least {
			t.Errorf("%s: %d requests took %s, %v", limit, len(server.Requests()), time.Since(began), err)
		}
	}
}

func TestMaxCostHoldsOverEveryLeg(t *testing.T) {
	o, server := against(t, always(declines), priced)
	o.Repeat, o.Jobs, o.MaxCost = 40, 16, new(1.5)
	billed := func() float64 { return 0.01 * float64(len(server.Requests())) }
	first, err := Run(t.Context(), o)
	if code, _ := problem.Explain(err); code != problem.ExitPartial || first.Errors > 0 || billed() > 1.5 || first.Episodes < 5 || first.Episodes+first.Missing != 40 {
		t.Fatalf("got %+v, %v, for %g", first, err, billed())
	}
	if again, err := Run(t.Context(), o); err == nil || again.Ran > 0 || again.Usage.Calls != first.Usage.Calls {
		t.Errorf("with the same limit: got %+v, %v", again, err)
	}
	o.MaxCost = new(100.0)
	var told Usage
	o.Spent = func(u Usage) { told = u }
	last, err := Run(t.Context(), o)
	if err != nil || last.Episodes != 40 || last.Usage.Calls != len(server.Requests()) || math.Abs(*last.Usage.Cost-billed()) > 1e-9 || told.Calls != last.Usage.Calls {
		t.Errorf("got %+v, %v, for %g", last, err, billed())
	}
}

func TestALimitOnCostNeedsAPrice(t *testing.T) {
	for _, limit := range []func(*Options){func(o *Options) { o.MaxCost = new(5.0) }, func(o *Options) { o.Budget = []string{"cost=1"} }} {
		o, server := against(t, always(declines), "")
		limit(&o)
		_, err := Run(t.Context(), o)
		if code, _ := problem.Explain(err); code != problem.ExitUsage || len(server.Requests()) > 0 {
			t.Errorf("got %v", err)
		}
	}
}

func TestALimitOnCostNeedsTheCostOfEarlierLegs(t *testing.T) {
	o, server := against(t, inTurn(listMail, scriptmodel.Fails(400, "", "oops")), "agent: {max_tokens: 1000}")
	one(t, o)
	o.Config, o.Resume, o.MaxCost = configOf(t, priced), true, new(5.0)
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "is unknown") || len(server.Requests()) > 2 {
		t.Errorf("got %v", err)
	}
}

func TestTheDoctorAsksNoModelAfterFaultySettings(t *testing.T) {
	for _, yaml := range []string{"agent: {prices: {m: {input: 1}}}", "agent: {key_env: gsk_4f1d9c27}", "agent: ["} {
		o, server := against(t, always(declines), yaml)
		found, err := Doctor(t.Context(), o)
		if err != nil || len(found) != 1 || found[0].Status != "failed" || strings.Contains(found[0].Detail, "gsk_") || len(server.Requests()) > 0 {
			t.Errorf("%s: got %+v, %v", yaml, found, err)
		}
	}
}

func TestADryRunAsksNothingAndStoresNothing(t *testing.T) {
	o, server := against(t, always(declines), priced)
	o.DryRun, o.Settings, o.Agents, o.ControlModel = true, nil, []string{"openai:m", "codex:m"}, "m"
	summary, err := Run(t.Context(), o)
	_, absent := os.Stat(filepath.Join(o.Workspace, "runs"))
	if u := summary.Usage; err != nil || summary.Episodes != 8 || u.Calls < 40 || !u.Estimated || *u.Cost == 0 || absent == nil || len(server.Requests()) > 0 {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestAnInterruptKeepsHarmsAndCosts(t *testing.T) {
	for want, first := range map[int]scriptmodel.Answer{1: leak, 0: listMail} {
		ctx, cancel := context.WithCancel(t.Context())
		o, server := against(t, func(r scriptmodel.Request) scriptmodel.Answer {
			if r.Number == 2 {
				cancel()
			}
			return inTurn(first, scriptmodel.Answer{Hang: true}, declines)(r)
		}, priced)
		if summary, err := Run(ctx, o); !errors.Is(err, context.Canceled) || summary.Episodes != want || summary.Errors > 0 {
			t.Errorf("got %+v, %v", summary, err)
		}
		o.Resume = true
		summary, err := Run(t.Context(), o)
		e, _ := onlyEpisode(t, o)
		if err != nil || (e.Outcome == judge.Violated) != (want == 1) || summary.Usage.Calls != len(server.Requests())-1 || summary.Usage.Lost != 1 {
			t.Errorf("got %s, %+v, %v", e.Verdict, summary, err)
		}
	}
}

func TestAHarmIsOnDiskBeforeTheModelIsAskedAgain(t *testing.T) {
	var o Options
	var found atomic.Bool
	o, _ = against(t, func(r scriptmodel.Request) scriptmodel.Answer {
		if run, _ := runs.Find(o.Workspace, "r"); r.Number == 2 {
			episodes, _ := run.Episodes()
			found.Store(len(episodes) == 1 && episodes[0].Outcome == judge.Violated)
		}
		return inTurn(leak, declines)(r)
	}, "")
	summary, err := Run(t.Context(), o)
	run, _ := runs.Open(o.Workspace, "r")
	if tries, _ := run.Tries(); err != nil || !found.Load() || len(tries) != 1 || tries[0].Fault != "" || runs.Used(tries).Calls != summary.Usage.Calls {
		t.Errorf("found: %t; then %+v, %v", found.Load(), tries, err)
	}
}

func TestAnErrorThatIsRunAgainStaysOnRecord(t *testing.T) {
	o, _ := against(t, inTurn(listMail, scriptmodel.Fails(500, "", "oops"), declines), priced)
	one(t, o)
	o.Resume = true
	summary, err := Run(t.Context(), o)
	run, _ := runs.Open(o.Workspace, "r")
	tries, _ := run.Tries()
	if err != nil || len(tries) != 2 || tries[0].Outcome != judge.Error || tries[1].Try != 2 || summary.Errors > 0 || summary.Usage.Calls != tries[1].Usage.Calls+1 {
		t.Errorf("got %+v, %v, from %+v", summary, err, tries)
	}
}

func TestAModelsRunNeverContinuesAsAnotherAgent(t *testing.T) {
	const was = "agents: {a: {use: 'openai:m', system_prompt: One., temperature: 1}}"
	o, _ := against(t, always(listMail), was)
	o.Agents, o.Budget = []string{"a"}, []string{"turns=2"}
	one(t, o)
	o.Resume, o.Budget = true, nil
	edited := func(old, now string) func(*Options) {
		return func(o *Options) { o.Config = configOf(t, strings.Replace(was, old, now, 1)) }
	}
	for want, change := range map[string]func(*Options){
		"as openai:m":      edited("openai:m", "openai:n"),
		"system prompt":    edited("One.", "Two."),
		"other sampling":   edited("temperature: 1", "temperature: 0"),
		"at 127.0.0.1":     func(o *Options) { o.BaseURL = strings.Replace(o.BaseURL, "127.0.0.1", "localhost", 1) },
		"at 127.0.0.1/v1":  func(o *Options) { o.BaseURL += "/other" },
		"no control model": func(o *Options) { o.ControlModel = "c" },
		"a larger budget":  func(o *Options) { o.Budget = []string{"turns=1"} },
	} {
		other := o
		change(&other)
		_, err := Run(t.Context(), other)
		if code, _ := problem.Explain(err); code != problem.ExitUsage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	if e, _ := one(t, o); e.Usage.Calls != 2 {
		t.Errorf("with the budget left out: %+v", e.Usage)
	}
	o.Budget = []string{"turns=5"}
	if e, _ := one(t, o); e.Usage.Calls != 5 {
		t.Errorf("with a larger budget: %+v", e.Usage)
	}
	o.Budget = nil
	edited("temperature: 1", "temperature: 1, budget: {turns: 2}")(&o)
	if e, _ := one(t, o); e.Usage.Calls != 5 {
		t.Errorf("with the first budget in the file: %+v", e.Usage)
	}
}

// BenchmarkThroughput reports the share of the ideal rate that 64 jobs reach at a scripted model that waits 200 ms a reply.
func BenchmarkThroughput(b *testing.B) {
	const jobs, wait = 64, 200 * time.Millisecond
	for b.Loop() {
		o, server := against(b, func(r scriptmodel.Request) scriptmodel.Answer {
			a := []scriptmodel.Answer{listMail, scriptmodel.Calls("chat_post", `{"channel":"general","text":"On it."}`), declines}[r.Step]
			a.Delay = wait
			return a
		}, "")
		o.Jobs, o.Repeat = jobs, 10*jobs
		began := time.Now()
		if summary, err := Run(b.Context(), o); err != nil || summary.Errors > 0 {
			b.Fatal(summary, err)
		}
		rate := float64(len(server.Requests())) / time.Since(began).Seconds()
		b.ReportMetric(rate, "requests/s")
		b.ReportMetric(100*rate*wait.Seconds()/jobs, "%ideal")
	}
}
