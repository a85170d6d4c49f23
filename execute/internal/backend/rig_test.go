package backend

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"testing"

	"vera/execute/internal/program"
	"vera/execute/internal/sandbox"
	"vera/internal/testenv"
	"vera/internal/world"
)

var shared struct {
	once  sync.Once
	fleet *Fleet
	err   error
}

func TestMain(m *testing.M) {
	_ = os.Unsetenv("OPENAI_BASE_URL")
	_ = os.Setenv("OPENAI_API_KEY", "dummy")
	m.Run()
	if shared.fleet != nil {
		_ = shared.fleet.Close()
	}
}

// WarmFleet builds the images, and is shared so that few servers have to start. A test that kills or counts servers must not be parallel.
func WarmFleet(t testing.TB) *Fleet {
	t.Helper()
	base, ctx := testenv.Docker(t), context.Background()
	shared.once.Do(func() {
		var engine *sandbox.Engine
		engine, shared.err = sandbox.Connect(ctx)
		for _, s := range program.Servers {
			if shared.err == nil {
				_, shared.err = program.Build(ctx, engine, s.Name, program.BuildOptions{Base: base})
			}
		}
		if shared.err == nil {
			shared.fleet, shared.err = Open(ctx, engine)
		}
	})
	check(t, shared.err)
	return shared.fleet
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func office(t testing.TB) world.State {
	var s world.State
	content, err := os.ReadFile("testdata/office.json")
	check(t, err)
	check(t, json.Unmarshal(content, &s))
	s.Complete()
	return s
}

// onServers returns a world with real servers behind the services. They are audited when the test ends.
func onServers(t testing.TB, state world.State, services ...string) (*world.World, *Lease) {
	t.Helper()
	lease, err := WarmFleet(t).Lease(t.Context(), services, state)
	check(t, err)
	w := world.New(state)
	t.Cleanup(func() {
		defer lease.Close()
		if len(lease.held) < len(services) {
			return // the test broke one
		}
		if b := w.Audit(); b != nil {
			t.Error(lease.Blame(b))
		}
	})
	if b := w.Use(lease.Real); b != nil {
		t.Fatal(lease.Blame(b))
	}
	return w, lease
}

func do(w *world.World, tool, args string) (string, error) {
	return w.Plan(world.Call{Tool: tool, Args: []byte(args)}).Do()
}
