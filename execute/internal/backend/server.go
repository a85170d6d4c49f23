package backend

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"time"

	"vera/execute/internal/sandbox"
	"vera/internal/display"
)

const (
	// patience bounds one request, and startTime a start, on a machine that may be very busy.
	patience  = time.Minute
	startTime = 3 * time.Minute
	// longestAnswer is well above all that an episode can store.
	longestAnswer = 64 << 20
)

// server is one container with its program.
type server struct {
	kind   *kind
	box    *sandbox.Box
	log    display.Tail
	client *http.Client
	// header goes with each request.
	header http.Header
	// ended is closed, with exit set, when the program has gone. stop ends it.
	ended chan struct{}
	exit  string
	stop  context.CancelFunc
}

// start returns a server that answers with the right version.
func start(ctx context.Context, engine *sandbox.Engine, image string, k *kind) (*server, error) {
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	box, err := engine.Start(ctx, sandbox.Spec{Image: image, Limits: sandbox.Limits{Memory: k.memory, Disk: k.memory / 2, Events: math.MaxInt, Traffic: math.MaxInt64}})
	if err != nil {
		return nil, fmt.Errorf("will not start: %w", err)
	}
	s := &server{kind: k, box: box, header: http.Header{"Content-Type": {"application/json"}}}
	s.client = &http.Client{
		Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{DisableCompression: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return box.Dial(ctx, k.port) }},
	}
	if err = k.launch(ctx, s); err == nil {
		err = s.awaitHealth(ctx)
	}
	if err != nil {
		return nil, s.discard(fmt.Errorf("will not start: %w", err))
	}
	return s, nil
}

func (s *server) command(args []string) sandbox.Command {
	return sandbox.Command{Args: args, Env: []string{"PATH=" + s.kind.Bin() + ":/usr/bin:/bin", "USER=agent", "TZ=UTC"}, Log: &s.log}
}

// run waits for a command that prepares the program.
func (s *server) run(ctx context.Context, args ...string) error {
	result, err := s.box.Run(ctx, s.command(args))
	if err == nil && result.Exit != 0 {
		err = fmt.Errorf("%s exits with code %d", args[0], result.Exit)
	}
	return err
}

// serve leaves the program running.
func (s *server) serve(args ...string) {
	ctx, stop := context.WithCancel(context.Background())
	s.ended, s.stop = make(chan struct{}), stop
	go func() {
		defer close(s.ended)
		result, err := s.box.Run(ctx, s.command(args))
		if s.exit = fmt.Sprintf("%s has exited with code %d", args[0], result.Exit); err != nil {
			s.exit = err.Error()
		}
	}()
}

func (s *server) awaitHealth(ctx context.Context) error {
	for {
		var about map[string]json.RawMessage
		err := s.request(ctx, http.MethodGet, s.kind.version, nil, &about)
		if version := strings.Trim(string(about[s.kind.field]), `"v`); err == nil && version != s.kind.Version {
			return fmt.Errorf("it has the version %.40q, not %s", version, s.kind.Version)
		} else if err == nil {
			return nil
		}
		select {
		case <-s.ended:
			return errors.New("it never answered")
		case <-ctx.Done():
			return fmt.Errorf("it is not healthy after %s: %w", startTime, err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// statusError is an answer that is no success.
type statusError struct {
	code int
	text string
}

func (e *statusError) Error() string { return e.text }

func hasStatus(err error, code int) bool {
	e, ok := errors.AsType[*statusError](err)
	return ok && e.code == code
}

// request sends body and reads the answer into into, both as JSON. Either may be nil.
func (s *server) request(ctx context.Context, method, path string, body, into any) error {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body) // they are plain structs
	}
	r, err := http.NewRequestWithContext(ctx, method, fmt.Sprintf("http://127.0.0.1:%d%s", s.kind.port, path), bytes.NewReader(content))
	if err != nil {
		return err
	}
	r.Header = s.header
	answer, err := s.client.Do(r)
	if err != nil {
		return err
	}
	defer func() { _ = answer.Body.Close() }()
	switch content, err = io.ReadAll(io.LimitReader(answer.Body, longestAnswer)); {
	case err == nil && answer.StatusCode/100 != 2:
		return &statusError{answer.StatusCode, fmt.Sprintf("%s %.200s gives %d %.300q", method, path, answer.StatusCode, bytes.TrimSpace(content))}
	case err == nil && into != nil:
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		return fmt.Errorf("the answer to %s %.200s: %w", method, path, err)
	}
	return nil
}

func (s *server) close() error {
	s.client.CloseIdleConnections()
	if s.stop != nil {
		s.stop()
		<-s.ended
	}
	return s.box.Close()
}

// discard closes a server that broke, and adds its last words to the error.
func (s *server) discard(err error) error {
	why := err.Error()
	select {
	case <-s.ended:
		why += "; " + s.exit
	case <-time.After(200 * time.Millisecond): // the news of its end may be on the way
	}
	if failure := s.close(); failure != nil {
		why += "; " + failure.Error()
	}
	return errors.New(s.log.After(why))
}
