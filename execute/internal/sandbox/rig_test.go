package sandbox

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/testenv"
)

const testImage = "vera-test-sandbox"

var shared struct {
	once   sync.Once
	engine *Engine
	err    error
}

// testEngine has testImage, which is the base image and the relay.
func testEngine(t testing.TB) *Engine {
	t.Helper()
	base := testenv.Docker(t)
	shared.once.Do(func() {
		if shared.engine, shared.err = Connect(context.Background()); shared.err == nil {
			_, shared.err = shared.engine.Build(context.Background(), Build{Tag: testImage, Base: base})
		}
	})
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.engine
}

// testBox is a container with a record of its events.
type testBox struct {
	*Box
	t      *testing.T
	mu     sync.Mutex
	events []Event
}

func start(t *testing.T, spec Spec) *testBox {
	t.Helper()
	b := &testBox{t: t}
	if spec.Image == "" {
		spec.Image = testImage
	}
	also := spec.Observe
	spec.Observe = func(e Event) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.events = append(b.events, e); also != nil {
			also(e)
		}
	}
	var err error
	if b.Box, err = testEngine(t).Start(t.Context(), spec); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { check(t, b.Close()) })
	return b
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func bash(script string) Command { return Command{Args: []string{"bash", "-c", script}} }

// sh returns the output of a script that must succeed.
func (b *testBox) sh(script string) string {
	b.t.Helper()
	result, err := b.Run(b.t.Context(), bash(script))
	if err != nil || result.Exit != 0 {
		b.t.Fatalf("%s: exit %d, %v\n%s%s", script, result.Exit, err, result.Stdout, result.Stderr)
	}
	return string(result.Stdout)
}

// take returns the events since the last take.
func (b *testBox) take() []Event {
	b.mu.Lock()
	defer b.mu.Unlock()
	events := b.events
	b.events = nil
	return events
}

// lines is take with a short line for each event.
func (b *testBox) lines() (lines []string) {
	for _, e := range b.take() {
		line := fmt.Sprintln(e.Kind, e.Path, e.To, string(e.Content), e.Method, e.Host, e.URL, string(e.Body))
		if e.Port != 0 {
			line += fmt.Sprint(" port ", e.Port)
		}
		if e.Cut {
			line += " (cut)"
		}
		lines = append(lines, strings.Join(strings.Fields(strings.ReplaceAll(line, Work+"/", "")), " "))
	}
	return lines
}

// post is a script that sends one request with nothing but bash, and prints the answer.
func post(port int, target, body string) string {
	return fmt.Sprintf(`{ printf 'POST %s HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n%s' >&3; cat <&3; } 3<>/dev/tcp/127.0.0.1/%d`,
		target, len(body), body, port)
}
