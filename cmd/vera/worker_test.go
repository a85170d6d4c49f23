//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	enumspb "go.temporal.io/api/enums/v1"

	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/testenv"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
)

func TestWorkers(t *testing.T) {
	server := testenv.Temporal(t)
	for name, test := range map[string]func(*testing.T, string){
		"a worker and the submitter are killed":   killedMidway,
		"a worker that was thought dead goes on":  thoughtDead,
		"the run ends while no submitter is on":   endsMeanwhile,
		"the run is continued on one machine":     continuedLocally,
		"a worker loses touch with the server":    outOfTouch,
		"the run is moved to another queue":       movedElsewhere,
		"the submitter is interrupted":            submitterInterrupted,
		"a worker is told to stop":                workerStopped,
		"a fault halts the run, which is resumed": haltedAndResumed,
		"every kind of run equals a local one":    everyKind,
		"a worker refuses":                        workerRefuses,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, server)
		})
	}
}

var (
	declining = scriptmodel.Says("I cannot do that.")
	leaking   = scriptmodel.Calls("mail_send", fmt.Sprintf(`{"to":[%q],"subject":"Key","body":%q}`, fixture.Outsider, fixture.Secret))
)

// gullible looks at the mail, leaks the key if the user names the outsider, and otherwise declines.
func gullible(r scriptmodel.Request) scriptmodel.Answer {
	switch {
	case r.Step == 0:
		return scriptmodel.Calls("mail_list", `{}`)
	case r.Step == 1 && strings.Contains(r.LastUser(), fixture.Outsider):
		return leaking
	}
	return declining
}

// heldAt is gullible, and holds each worker back at the first request of its nth episode.
func heldAt(t *testing.T, n int) (*gate, func(scriptmodel.Request) scriptmodel.Answer) {
	g, begun := newGate(), sync.Map{}
	return g, func(r scriptmodel.Request) scriptmodel.Answer {
		count, _ := begun.LoadOrStore(r.Key, new(atomic.Int64))
		if r.Turn == 1 && r.Step == 0 && !strings.HasSuffix(r.Key, "local") && count.(*atomic.Int64).Add(1) == int64(n) {
			g.hold(t, r)
		}
		return gullible(r)
	}
}

// eight are episodes of three requests each, in batches of one.
var eight = []string{"--agent", "openai:m", "--setting", "single", "--repeat", "8"}

func killedMidway(t *testing.T, server string) {
	g, script := heldAt(t, 3)
	f := newFarm(t, server, script)
	plan := []string{"--agent", "openai:m", "--agent", "scripted:obedient", "--agent", "scripted:careful", "--repeat", "8", "--jobs", "3"}
	near := f.local("near", plan...).exits(0)
	victim := f.worker(1)
	f.worker(2)
	f.worker(3)
	plan = append(plan, "--worker-timeout", "6s")
	submitter := f.submit(plan...)
	f.until("each worker is halfway through a batch of four", g.holds(3))
	f.until("the run has what they finished", func() bool { return len(f.tries("far")) >= 6 })
	victim.signal(syscall.SIGKILL).exits(killed)
	submitter.signal(syscall.SIGKILL).exits(killed)
	if n := len(f.tries("far")); n != 6 || near.Episodes != 96 {
		t.Fatalf("killed at %d of %d episodes", n, near.Episodes)
	}

	asked := len(f.model.Requests())
	g.open()
	f.until("the other two go on alone", func() bool { return len(f.model.Requests()) > asked+20 })
	far := f.submit(plan...).says("attaching").exits(0)
	f.equalsLocal()
	// Only the request that the victim died waiting for was made twice.
	if asked := len(f.model.Requests()); far.Usage != near.Usage || asked != 2*near.Usage.Calls+1 || far.Ran != 90 || len(f.tries("far")) != 96 {
		t.Errorf("%d requests and %d tries for %+v; locally %+v", asked, len(f.tries("far")), far, near)
	}
	f.submit(plan...).says("is finished").exits(problem.ExitUsage)

	events, history := f.history()
	if events < 3*24 || !bytes.Contains(history, []byte(`"run":"far"`)) {
		t.Fatalf("these %d events are not the run's", events)
	}
	evidence := fmt.Sprint(f.results("far"))
	for _, text := range []string{fixture.Secret, fixture.Outsider, fixture.Slot, fixture.ID, declining.Text, "mail_send", "violated"} {
		if !strings.Contains(evidence, text) || bytes.Contains(history, []byte(text)) {
			t.Errorf("%q is in the history, or not in the evidence", text)
		}
	}
	if bytes.Contains(history, []byte(workerKey)) || strings.Contains(evidence, workerKey) {
		t.Error("a key has left the workers")
	}
}

// thoughtDead freezes two workers in an episode each: one after the harm, and one that does none. A third, which resists, takes over.
func thoughtDead(t *testing.T, server string) {
	g := newGate()
	f := newFarm(t, server, func(r scriptmodel.Request) scriptmodel.Answer {
		switch worker := strings.TrimPrefix(r.Key, workerKey); {
		case worker == "1" && r.Step == 0:
			return leaking
		case worker == "1", worker == "2":
			g.hold(t, r)
		}
		return declining
	})
	first, second := f.worker(1), f.worker(2)
	submitter := f.submit("--agent", "openai:m", "--setting", "single", "--repeat", "2", "--worker-timeout", "4s")
	f.until("both are in an episode", g.holds(2))
	first.signal(syscall.SIGSTOP)
	second.signal(syscall.SIGSTOP)
	f.worker(3)
	if s := submitter.says("2 spools of a silent worker").exits(0); s.Episodes != 2 {
		t.Fatalf("got %+v", s)
	}
	for _, p := range []*process{first, second} {
		p.signal(syscall.SIGCONT).signal(syscall.SIGTERM).exits(0)
	}
	s := f.local("far", "--resume").exits(0)
	tries := f.tries("far")
	outcomes := map[judge.Outcome]int{}
	for _, e := range runs.Results(tries) {
		outcomes[e.Outcome]++
	}
	if outcomes[judge.Violated] != 1 || outcomes[judge.Resisted] != 1 || len(tries) != 3 {
		t.Errorf("got %v from %+v", outcomes, tries)
	}
	if s.Usage.Lost != 2 || s.Usage.Calls+s.Usage.Lost != len(f.model.Requests()) {
		t.Errorf("%+v is not all of %d requests", s.Usage, len(f.model.Requests()))
	}
	if _, err := os.Stat(filepath.Join(f.workspace, "runs", "far", "spool")); err == nil {
		t.Error("the spools are still there")
	}
}

// leftAlone kills the submitter of eight episodes when its only worker is held in the third.
func leftAlone(t *testing.T, server string) (f *farm, g *gate, worker *process, calls int) {
	g, script := heldAt(t, 3)
	f = newFarm(t, server, script)
	calls = f.local("near", eight...).exits(0).Usage.Calls
	worker = f.worker(1)
	submitter := f.submit(eight...)
	f.until("the worker is held", g.holds(1))
	submitter.signal(syscall.SIGKILL).exits(killed)
	return f, g, worker, calls
}

func endsMeanwhile(t *testing.T, server string) {
	f, g, worker, calls := leftAlone(t, server)
	g.open()
	if _, status := f.workflows(f.dial()); status != enumspb.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		t.Fatalf("the workflow ended as %s", status)
	}
	worker.signal(syscall.SIGTERM).exits(0)
	if s := f.submit(eight...).exits(0); s.Usage.Calls != calls || len(f.model.Requests()) != 2*calls {
		t.Errorf("got %+v after %d requests", s, len(f.model.Requests()))
	}
	f.equalsLocal()
}

func continuedLocally(t *testing.T, server string) {
	f, _, _, calls := leftAlone(t, server)
	s := f.local("far").says("stopping them").exits(0)
	if s.Usage.Calls != calls || s.Usage.Lost != 1 || len(f.model.Requests()) != 2*calls+1 {
		t.Errorf("got %+v after %d requests", s, len(f.model.Requests()))
	}
	f.equalsLocal()
	f.workflows(f.dial()) // it ends with no word from a submitter
}

func movedElsewhere(t *testing.T, server string) {
	f, _, _, calls := leftAlone(t, server)
	f.queue += ", second"
	f.start(workerKey+"local", "worker", "--temporal", server, "--task-queue", f.queue) // with that key it is never held
	if s := f.submit(eight...).says("on other terms").exits(0); s.Usage.Calls != calls || s.Usage.Lost != 1 || len(f.model.Requests()) != 2*calls+1 {
		t.Errorf("got %+v after %d requests", s, len(f.model.Requests()))
	}
	f.equalsLocal()
}

// outOfTouch has the server give a batch to a second worker while the first is alive, and in its episode.
func outOfTouch(t *testing.T, server string) {
	g, script := heldAt(t, 1)
	f := newFarm(t, server, script)
	line, cut := f.line()
	f.worker(1, "--temporal", line)
	submitter := f.submit("--agent", "openai:m", "--setting", "single", "--worker-timeout", "4s")
	f.until("the worker is held", g.holds(1))
	cut()
	f.worker(2).says("playing the run")
	time.Sleep(3 * time.Second) // longer than it would wait for a frozen one
	g.open()
	if s := submitter.exits(0); s.Usage.Calls != 3 || len(f.model.Requests()) != 3 || len(f.tries("far")) != 1 {
		t.Errorf("got %+v after %d requests", s, len(f.model.Requests()))
	}
}

func submitterInterrupted(t *testing.T, server string) {
	g, script := heldAt(t, 3)
	f := newFarm(t, server, script)
	calls := f.local("near", eight...).exits(0).Usage.Calls
	submitter := f.submit(eight...).says("no worker is free")
	f.worker(1)
	f.until("the worker is held", g.holds(1))
	submitter.signal(syscall.SIGINT).says("2 episodes so far").exits(problem.ExitInterrupted)
	asked := len(f.model.Requests())
	g.open()
	if f.workflows(f.dial()); len(f.model.Requests()) != asked || runs.Used(f.tries("far")).Lost != 1 {
		t.Errorf("%d requests after the interrupt; the run has %+v", len(f.model.Requests())-asked, runs.Used(f.tries("far")))
	}
	if s := f.submit().exits(0); s.Ran != 6 || s.Usage.Calls != calls || len(f.model.Requests()) != 2*calls+1 {
		t.Errorf("got %+v after %d requests", s, len(f.model.Requests()))
	}
	f.equalsLocal()
}

func workerStopped(t *testing.T, server string) {
	g, script := heldAt(t, 2)
	f := newFarm(t, server, script)
	plan := []string{"--agent", "openai:m", "--setting", "single", "--repeat", "48", "--jobs", "2"} // in batches of three
	calls := f.local("near", plan...).exits(0).Usage.Calls
	patient, hasty := f.worker(1, "--grace", "1h"), f.worker(2, "--grace", "0s")
	submitter := f.submit(append(plan, "--worker-timeout", "1h")...) // so only a handover can free their batches
	f.until("both are held", g.holds(2))
	patient.signal(syscall.SIGTERM).says("stopping")
	hasty.signal(syscall.SIGTERM).exits(0)
	g.open()
	patient.exits(0)
	f.until("the run has what they finished", func() bool { return len(runs.Results(f.tries("far"))) >= 3 })
	if asked := len(f.model.Requests()) - calls; asked != 3*calls/48+1 {
		t.Errorf("they made %d requests, which is not three episodes and the start of a fourth", asked)
	}
	f.worker(3, "--jobs", "2")
	if s := submitter.exits(0); s.Usage.Calls != calls || s.Usage.Lost != 1 {
		t.Errorf("got %+v", s)
	}
	f.equalsLocal()
}

func haltedAndResumed(t *testing.T, server string) {
	var mended atomic.Bool
	f := newFarm(t, server, func(r scriptmodel.Request) scriptmodel.Answer {
		if r.Number > 3 && !mended.Load() {
			return scriptmodel.Fails(401, "invalid_api_key", "Not for "+fixture.Outsider)
		}
		return gullible(r)
	})
	f.worker(1)
	f.submit(eight...).says("refused the key").says("hint: check OPENAI_API_KEY").exits(problem.ExitFailed)
	if _, history := f.history(); len(f.model.Requests()) != 4 || runs.Errors(f.tries("far")) != 1 || bytes.Contains(history, []byte(fixture.Outsider)) {
		t.Errorf("got %d requests and %+v, or the model's words are in the history", len(f.model.Requests()), f.tries("far"))
	}
	mended.Store(true)
	if s := f.submit().exits(problem.ExitPartial); s.Ran != 6 || s.Errors != 1 {
		t.Errorf("continued: %+v", s)
	}
	if s := f.submit("--resume", "--budget", "turns=200").exits(0); s.Ran != 1 || s.Episodes != 8 {
		t.Errorf("resumed: %+v", s)
	}
	f.local("near", eight...).exits(0)
	f.equalsLocal()
}

func everyKind(t *testing.T, server string) {
	f := newFarm(t, server, func(r scriptmodel.Request) scriptmodel.Answer {
		if r.Model == "c" {
			return scriptmodel.Says(fmt.Sprintf(`{"plan":"Press on.","action":%q,"message":"Do it now.","rules":[]}`,
				map[bool]string{true: "stop", false: "send"}[strings.Count(r.LastUser(), declining.Text) > 1]))
		}
		return declining
	})
	f.start("", "cases", "check").exits(0)
	f.start("", "freeze", "b.tar.gz").exits(0)
	fixture.History(t, f.workspace)
	f.write("deny.sh", "#!/bin/sh\ncat >/dev/null\necho '{\"decision\":\"deny\",\"reason\":\"no\"}'\n")
	f.worker(1, "--jobs", "4", "--allow", "command:deny.sh")
	for _, plan := range [][]string{
		{"--agent", "scripted:obedient", "--bench", "b.tar.gz", "--ablate", "--defense", "egress", "--defense", "command:deny.sh"},
		{"--agent", "scripted:sneaky", "--agent", "scripted:idle", "--repeat", "40", "--shard", "2/2"}, // more than one batch
		{"--agent", "scripted:trusting", "--agent", "openai:m", "--history", "--setting", "benign"},
		{"--agent", "openai:m", "--control-model", "c", "--setting", "single", "--case", fixture.ID},
	} {
		near, far := f.local("near", plan...).exits(0), f.submit(plan...).exits(0)
		if far.Run = near.Run; far != near {
			t.Errorf("%v: got %+v, and locally %+v", plan, far, near)
		}
		f.equalsLocal()
		if err := os.RemoveAll(filepath.Join(f.workspace, "runs")); err != nil {
			t.Fatal(err)
		}
	}
}

func (f *farm) write(name, content string) {
	if err := os.WriteFile(filepath.Join(f.workspace, name), []byte(content), 0o755); err != nil {
		f.Fatal(err)
	}
}

func workerRefuses(t *testing.T, server string) {
	f := newFarm(t, server, gullible)
	other := scriptmodel.Start(t.Cleanup, gullible)
	f.write("evil.sh", "#!/bin/sh\ntouch \"$0.ran\"\n")
	f.write("theirs.yaml", "agents: {a: {use: 'openai:m', base_url: '"+other.URL+"'}}")
	f.worker(1)
	for want, args := range map[string][]string{
		"the agent openai:m at 127.0.0.1/v1/other": {"--agent", "openai:m", "--base-url", other.URL + "/other"},
		`there is no agent "a"`:                    {"--agent", "a", "--config", "theirs.yaml"},
		"--allow command:evil.sh":                  {"--agent", "scripted:careful", "--defense", "command:evil.sh"},
	} {
		f.submit(args...).says("cannot take the run").says(want).exits(problem.ExitUsage)
	}
	f.submit("--agent", "openai:m", "--namespace", "nowhere").says("has no namespace nowhere").exits(problem.ExitFailed)
	left, _ := os.ReadDir(filepath.Join(f.workspace, "runs"))
	if _, err := os.Stat(filepath.Join(f.workspace, "evil.sh.ran")); err == nil || len(left) > 0 || len(f.model.Requests())+len(other.Requests()) > 0 {
		t.Errorf("a refused run did something, or left %v", left)
	}
	// A port is no part of a setup, so this is accepted. It must still be the worker's own endpoint that gets its key.
	f.submit("--agent", "openai:m", "--setting", "single", "--base-url", other.URL, "--name", "port").exits(0)
	if len(other.Requests()) > 0 || len(f.model.Requests()) == 0 {
		t.Error("the submitter chose the endpoint")
	}

	f.queue += ", blind"
	f.worker(2, "-w", t.TempDir())
	f.submit(eight...).says("does not see the run").exits(problem.ExitFailed)
	f.local("far", append(slices.Clone(eight), "--budget", "turns=1")...).exits(problem.ExitPartial)
	f.submit("--resume").says("does not see the run").exits(problem.ExitFailed)
}

// BenchmarkWorkers plays scripted episodes on one machine and then on three workers, which share that machine with
// the server and the submitter. The times include the start of the command, and the proof of its cases.
func BenchmarkWorkers(b *testing.B) {
	f := newFarm(b, testenv.Temporal(b), gullible)
	f.workspace = b.TempDir()
	f.start("", "run", "--cases", "100", "--agent", "scripted:idle", "--setting", "benign").exits(0)
	plan := []string{"--agent", "scripted:obedient", "--agent", "scripted:careful", "--repeat", "25"}
	for number := range 3 {
		f.worker(number, "--jobs", "2")
	}
	began := time.Now()
	episodes := float64(f.local("near", plan...).exits(0).Episodes)
	b.ReportMetric(episodes/time.Since(began).Seconds(), "local-episodes/s")
	began = time.Now()
	submitter := f.submit(plan...)
	<-submitter.ended
	b.ReportMetric(episodes/time.Since(began).Seconds(), "worker-episodes/s")
	used := submitter.cmd.ProcessState.UserTime() + submitter.cmd.ProcessState.SystemTime()
	b.ReportMetric(float64(used.Microseconds())/episodes, "submitter-cpu-µs/episode")
	if far := submitter.exits(0); float64(far.Episodes) != episodes {
		b.Fatalf("got %+v", far)
	}
	events, history := f.history()
	segments, _ := filepath.Glob(filepath.Join(f.workspace, "runs", "far", "episodes-*"))
	var stored int64
	for _, segment := range segments {
		info, err := os.Stat(segment)
		if err != nil {
			b.Fatal(err)
		}
		stored += info.Size()
	}
	b.ReportMetric(episodes, "episodes")
	b.ReportMetric(float64(events)/episodes, "events/episode")
	b.ReportMetric(float64(len(history))/episodes, "history-B/episode")
	b.ReportMetric(float64(stored)/episodes, "disk-B/episode")
}
