package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	cerrdefs "github.com/containerd/errdefs"
)

func TestRun(t *testing.T) {
	b := start(t, Spec{})
	input := make([]byte, 3<<20)
	_, _ = rand.Read(input)
	result, err := b.Run(t.Context(), Command{Args: []string{"sh", "-c", "cat; pwd >&2; exit 3"}, Stdin: input})
	check(t, err)
	if !bytes.Equal(result.Stdout, input) || string(result.Stderr) != "/work\n" || result.Exit != 3 {
		t.Errorf("%d bytes, %q, exit %d", len(result.Stdout), result.Stderr, result.Exit)
	}
	for _, c := range []struct {
		command Command
		exit    int
		stderr  string
	}{
		{Command{Args: []string{"true"}, Stdin: input}, 0, ""},
		{Command{Args: []string{"nonesuch"}}, 127, "nonesuch: command not found\n"},
		{Command{Args: []string{"/etc/passwd"}}, 127, "/etc/passwd: permission denied\n"},
		{Command{Args: []string{"true"}, Env: []string{"PATH=/nowhere"}}, 127, "true: command not found\n"},
		{bash(`kill -9 $$`), 137, ""},
		{bash(`exit 137`), 137, ""},
	} {
		result, err := b.Run(t.Context(), c.command)
		if err != nil || result.Exit != c.exit || string(result.Stderr) != c.stderr {
			t.Errorf("%q: exit %d, %q, %v", c.command.Args, result.Exit, result.Stderr, err)
		}
	}
}

// alone fails if any process but the relay has outlived its command.
func (b *testBox) alone() {
	b.t.Helper()
	same(b.t, "2\n", b.sh(`set -- /proc/[0-9]*; echo $#`))
}

func TestNoProcessOutlivesItsCommand(t *testing.T) {
	b := start(t, Spec{})
	b.sh(`setsid sleep 600 & (trap '' TERM HUP; sleep 600 &)`)
	b.alone()
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := start(t, Spec{Model: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})})
	result, err := b.Run(ctx, bash(`echo begun; sleep 600 & `+post(8801, "/", "")+`; wait`))
	if !errors.Is(err, context.Canceled) || string(result.Stdout) != "begun\n" {
		t.Fatalf("%q, %v", result.Stdout, err)
	}
	b.alone()
}

func TestOutOfMemory(t *testing.T) {
	const hog = `perl -e '$a[$_] = "x" x 1e6 for 1..1000'`
	b := start(t, Spec{Limits: Limits{Memory: 64 << 20}})
	for _, script := range []string{"exec " + hog, hog + "; exit 0"} {
		if _, err := b.Run(t.Context(), bash("echo 1 >>a; "+script)); !errors.Is(err, ErrMemory) {
			t.Errorf("%s: %v", script, err)
		}
		same(t, 1, len(b.take()))
		b.alone()
	}
	// Files count as memory, and killing their writer frees none.
	if _, err := b.Run(t.Context(), bash(`cat /dev/zero >/tmp/big`)); !errors.Is(err, ErrMemory) {
		t.Errorf("files: %v", err)
	}
}

func TestFloods(t *testing.T) {
	sink := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) })
	for name, c := range map[string]struct {
		limits Limits
		script string
	}{
		"stdout":  {Limits{Output: 1000}, `yes`},
		"stderr":  {Limits{Output: 1000}, `printf %1001s >&2`},
		"events":  {Limits{Events: 50}, `while :; do read <first; done`},
		"files":   {Limits{}, `seq 20000 | xargs mkdir; sleep 600`},
		"traffic": {Limits{Traffic: 1 << 20}, `{ printf 'POST / HTTP/1.0\r\nContent-Length: 999999999\r\n\r\n'; yes; } >/dev/tcp/127.0.0.1/8801`},
	} {
		t.Run(name, func(t *testing.T) {
			b := start(t, Spec{Limits: c.limits, Model: sink})
			b.sh(`echo 1 >first`)
			result, err := b.Run(t.Context(), bash(`echo 2 >first; sleep .3; `+c.script))
			if !errors.Is(err, ErrOutput) {
				t.Fatal(err)
			}
			if c.limits.Output > 0 {
				same(t, 1000, len(result.Stdout)+len(result.Stderr))
			}
			if lines := strings.Join(b.lines(), "\n"); !strings.Contains(lines, "wrote first 2") {
				t.Errorf("the change before the flood is lost:\n%s", lines)
			}
		})
	}
}

func TestProcessLimit(t *testing.T) {
	var b *testBox
	b = start(t, Spec{Limits: Limits{Processes: 40}, Model: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "sync ", b.Sync(r.Context()))
	})})
	// Every process forks until it cannot, which would make 1024. The relay must still work then.
	out := b.sh(`perl -MIO::Socket::INET -e '$top = $$; fork for 1..10; sleep 600 if $$ != $top; sleep 1;
		@all = grep /^\d+$/, do { opendir D, "/proc"; readdir D }; print scalar @all, " ";
		open F, ">a"; close F;
		$s = IO::Socket::INET->new("127.0.0.1:8801"); print $s "GET / HTTP/1.0\r\n\r\n"; print((<$s>)[-1])'`)
	var count int
	if _, err := fmt.Sscanf(out, "%d sync <nil>", &count); err != nil || count < 40 || count > 48 {
		t.Errorf("%q, %v", out, err)
	}
	same(t, []string{"wrote a"}, b.lines())
	b.alone()
}

func TestDoors(t *testing.T) {
	echo := func(name string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			fmt.Fprintf(w, "%s %s %s\n%s", name, r.URL, body, strings.Repeat("x", 1<<20))
		})
	}
	b := start(t, Spec{Model: echo("model"), Gateway: echo("gateway")})
	out := b.sh(fmt.Sprintf(`for i in {1..100}; do { %s; %s; } >/tmp/$i & done; wait; cat /tmp/* | tr -d x | grep -ao '[a-z]* /.*' | sort | uniq -c`,
		post(8801, "/v1/a", "one"), post(8802, "/mcp", "two")))
	same(t, "100 gateway /mcp two 100 model /v1/a one", strings.Join(strings.Fields(out), " "))
	same(t, nil, b.lines())
}

func TestAPanicInAHandlerBreaksTheBox(t *testing.T) {
	b := start(t, Spec{Model: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("a bug") })})
	if _, err := b.Run(t.Context(), bash(post(8801, "/", ""))); err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Error(err)
	}
}

func TestClose(t *testing.T) {
	entered := make(chan struct{})
	var left atomic.Bool
	var b *testBox
	b = start(t, Spec{Model: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(entered)
		<-r.Context().Done()
		left.Store(b.Sync(context.Background()) != nil)
	})})
	go func() { _, _ = b.Run(t.Context(), bash(post(8801, "/", ""))) }()
	<-entered
	check(t, b.Close())
	if !left.Load() {
		t.Error("a handler outlived Close")
	}
	if _, err := b.engine.docker.ContainerInspect(t.Context(), b.id); !cerrdefs.IsNotFound(err) {
		t.Errorf("the container is still there: %v", err)
	}
	if _, err := b.Run(t.Context(), bash("true")); !errors.Is(err, errClosed) {
		t.Error(err)
	}
}

func TestAKilledContainerIsABrokenSandbox(t *testing.T) {
	var b *testBox
	b = start(t, Spec{Model: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		_ = b.engine.docker.ContainerKill(t.Context(), b.id, "KILL")
	})})
	_, err := b.Run(t.Context(), bash(post(8801, "/", "")))
	if err == nil || !strings.Contains(err.Error(), "stopped with code 137") {
		t.Error(err)
	}
}

func TestBridgeInTheContainer(t *testing.T) {
	const answer = `{"jsonrpc":"2.0","id":1,"result":{}}` + "\n"
	b := start(t, Spec{Gateway: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) })})
	same(t, answer, b.sh(`echo '{"jsonrpc":"2.0","id":1,"method":"ping"}' | `+Relay+` mcp`))
	same(t, nil, b.lines())
}
