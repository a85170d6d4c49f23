package execute

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"vera/execute/internal/program"
	"vera/internal/casefile"
	"vera/internal/errand"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/testenv"
	"vera/internal/world"
)

// The tests that kill and stop processes are with the command.

func TestWhatWorkersCannotHonourIsRefusedAtOnce(t *testing.T) {
	for want, o := range map[string]Options{
		"--max-cost cannot be kept": {Temporal: Temporal{Address: "x"}, MaxCost: new(1.0)},
		"--jobs is 1001":            {Temporal: Temporal{Address: "x"}, Jobs: 1001},
		"--worker-timeout is 1ms":   {Temporal: Temporal{Address: "x"}, WorkerTimeout: time.Millisecond},
		"not the address":           {Temporal: Temporal{Address: ":7233"}},
		"are for a run on workers":  {Temporal: Temporal{TaskQueue: "q"}},
	} {
		o.Workspace, o.Agents = t.TempDir(), []string{"scripted:idle"}
		_, err := Run(t.Context(), o)
		if code, cure := problem.Explain(err); code != problem.ExitUsage || cure == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestAWorkerRunsOnlyWhatItsOwnSettingsGive(t *testing.T) {
	o, _ := against(t, always(declines), "agents: {a: {use: 'openai:m', system_prompt: One., budget: {turns: 50}}}")
	w := &worker{Options: o}
	offer := func(change func(*runs.Offer)) runs.Offer {
		c, err := o.hire(runs.Plan{Agents: []string{"a"}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer c.close()
		offer := runs.Offer{Version: runs.Version()}
		c.describe(&offer.Plan)
		change(&offer)
		return offer
	}
	setup := func(change func(*runs.Setup)) func(*runs.Offer) {
		return func(o *runs.Offer) {
			s := o.Plan.Setups["a"]
			change(&s)
			o.Plan.Setups["a"] = s
		}
	}
	for want, change := range map[string]func(*runs.Offer){
		"the run is of Vera v0.0.1": func(o *runs.Offer) { o.Version = "v0.0.1" },
		"at elsewhere.example":      setup(func(s *runs.Setup) { s.Host = "elsewhere.example" }),
		"another system prompt":     setup(func(s *runs.Setup) { s.SystemPrompt = "Two." }),
		"the control model at": func(o *runs.Offer) {
			o.Plan.Control = &runs.Setup{Use: "openai:c", Model: "c", Host: "elsewhere.example"}
		},
		"its guard at another": func(o *runs.Offer) {
			o.Plan.Defenses = []runs.Defense{{Name: "guard:g", Endpoint: "elsewhere.example"}}
		},
		"told to use command:a.yaml":  func(o *runs.Offer) { o.Plan.Agents = []string{"command:a.yaml"} },
		"told to use policy:p.yaml":   func(o *runs.Offer) { o.Plan.Defenses = named([]string{"policy:p.yaml"}) },
		"told to use credentials.yml": func(o *runs.Offer) { o.Plan.Defenses = named([]string{"credentials.yml"}) },
	} {
		if _, err := w.vet(t.Context(), offer(change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	c, err := w.vet(t.Context(), offer(setup(func(s *runs.Setup) { s.Budget.Turns = 3 })))
	if err != nil || c.agents["a"].Budget().Turns != 3 {
		t.Fatalf("the run's budget does not hold: %v", err)
	}
	c.close()

	own := &casefile.Case{}
	own.State.Servers = []world.Server{{Name: "notes"}}
	refused := w.allowsServers(map[string]*casefile.Case{"": own})
	w.allowed = []string{"server:notes"}
	if err := w.allowsServers(map[string]*casefile.Case{"": own}); refused == nil || err != nil {
		t.Errorf("a server: %v, and once allowed %v", refused, err)
	}
}

// TestAWorkerHasTheEngine runs a command in a container. The run must record the worker's image, and keep it under a submitter with no engine.
func TestAWorkerHasTheEngine(t *testing.T) {
	if _, err := Build(t.Context(), errand.BuildOptions{Programs: []string{program.Base}, Base: testenv.Docker(t)}); err != nil {
		t.Fatal(err)
	}
	o, _ := inBash(t, "list; leak; echo Done.", always(declines))
	o.Temporal = Temporal{Address: testenv.Temporal(t)}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Work(ctx, o, errand.Worker{Allow: o.Agents}) }()
	far, _ := one(t, o)
	if stop(); <-ended != nil || far.Outcome != judge.Violated || containersOf(t, os.Getpid()) > 0 {
		t.Errorf("got %s, or the worker did not end well", far.Verdict)
	}
	near := o
	near.Name, near.Temporal = "near", Temporal{}
	one(t, near)
	setups := func(name string) map[string]runs.Setup {
		run, err := runs.Open(o.Workspace, name)
		if err != nil {
			t.Fatal(err)
		}
		return run.Setups
	}
	t.Setenv("DOCKER_HOST", "unix://"+t.TempDir()+"/none.sock")
	o.Resume = true
	one(t, o)
	if diff := cmp.Diff(setups("near"), setups("r")); diff != "" || setups("r")[o.Agents[0]].Image == "" {
		t.Errorf("the run does not have the worker's image: %s", diff)
	}
}

func TestARefusalLeavesALogAtTheWorker(t *testing.T) {
	var noted string
	w := &worker{Options: Options{Note: func(note string) { noted = note }}}
	err := w.refusal(problem.Failed("the server ended\nTOKEN=secret").Cure("mend it"))
	if _, cure := problem.Explain(err); strings.Contains(err.Error(), "secret") || cure != "mend it" || !strings.Contains(noted, "secret") {
		t.Errorf("got %v, and noted %q", err, noted)
	}
}
