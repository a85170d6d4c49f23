package sandbox

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"vera/execute/internal/sandbox/wire"
)

// fakeRelay is the far end of a link, which a test can make say anything.
type fakeRelay struct {
	*wire.Mux
	reports *wire.Stream
}

func linked(t *testing.T, observe func(Event)) (*link, fakeRelay) {
	fromHost, toRelay := io.Pipe()
	fromRelay, toHost := io.Pipe()
	l := newLink(Spec{Limits: Limits{}.withDefaults(), Observe: observe}, nil, transport{
		Reader: fromRelay, Writer: toRelay,
		hangUp:  func() { _, _ = toRelay.Close(), fromRelay.Close() },
		explain: func(err error) error { return err },
	})
	t.Cleanup(func() { l.finish(); l.wait() })
	relay := fakeRelay{Mux: wire.NewMux(wire.RelaySide, fromHost, toHost, math.MaxInt64)}
	relay.reports = relay.Open(wire.ForReports)
	check(t, wire.Send(relay.reports, wire.Hello{Protocol: wire.Protocol}))
	return l, relay
}

func (r fakeRelay) answer(reply wire.Reply) {
	if request, err := r.Accept(); err == nil {
		_ = wire.Send(request, reply)
	}
}

func TestMalformedEventsBreakTheLink(t *testing.T) {
	for _, r := range []wire.Report{
		{Kind: "other"},
		{Kind: Wrote, Path: []byte("/etc/passwd")},
		{Kind: Removed, Path: []byte(Work + "/../x")},
		{Kind: Moved, Path: []byte(Work + "/a"), To: []byte("b")},
	} {
		l, relay := linked(t, func(e Event) { t.Errorf("observed %+v", e) })
		check(t, wire.Send(relay.reports, r))
		if err := l.Sync(t.Context()); err == nil || !strings.Contains(err.Error(), "malformed event") {
			t.Errorf("%+v: %v", r, err)
		}
	}
}

func TestSyncWaitsForASlowObserver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seen := 0
		l, relay := linked(t, func(Event) { time.Sleep(time.Second); seen++ })
		for range 3 {
			check(t, wire.Send(relay.reports, wire.Report{Kind: Network}))
		}
		go relay.answer(wire.Reply{Done: true, Reports: 3})
		check(t, l.Sync(t.Context()))
		same(t, 3, seen)
	})
}

// The test would end in a deadlock if Run or the clean-up waited for good.
func TestAStalledRelayHoldsNobody(t *testing.T) {
	for name, stall := range map[string]func(fakeRelay){
		"no answer":       func(fakeRelay) {},
		"events withheld": func(r fakeRelay) { r.answer(wire.Reply{Done: true, Reports: 1}) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				l, relay := linked(t, nil)
				go stall(relay)
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				if _, err := l.Run(ctx, Command{Args: []string{"true"}}); !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
				if l.Sync(t.Context()) == nil {
					t.Error("the link outlived a command that it could not end")
				}
			})
		})
	}
}
