package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"

	"vera/execute/internal/sandbox/wire"
	"vera/internal/problem"
)

var errClosed = errors.New("the container is closed")

// transport is a relay's standard streams.
type transport struct {
	io.Reader
	io.Writer
	// hangUp closes them, which ends the relay and every command.
	hangUp func()
	// explain says why they ended.
	explain func(error) error
}

// link is the host's end of the talk with a relay. It trusts nothing that it hears, and knows nothing of Docker.
type link struct {
	spec     Spec
	imageEnv []string
	pipe     transport
	mux      *wire.Mux
	doors    *doors
	running  chan struct{} // full while a command runs
	ready    chan struct{} // closed when the relay has said hello
	over     chan struct{} // closed after the last event, with err set

	mu       sync.Mutex
	err      error
	observed int
	advanced chan struct{} // closed and replaced at each event
}

func newLink(spec Spec, imageEnv []string, pipe transport) *link {
	l := &link{
		spec: spec, imageEnv: imageEnv, pipe: pipe,
		mux:     wire.NewMux(wire.HostSide, pipe.Reader, pipe.Writer, spec.Limits.Traffic),
		running: make(chan struct{}, 1), ready: make(chan struct{}), over: make(chan struct{}), advanced: make(chan struct{}),
	}
	l.doors = newDoors(spec, l.fail)
	go func() {
		defer close(l.over)
		err := l.listen()
		switch {
		case l.failure() != nil:
		case errors.Is(err, wire.ErrBound):
			l.fail(fmt.Errorf("%w: %w", ErrOutput, err))
		case errors.Is(err, io.ErrUnexpectedEOF):
			l.fail(pipe.explain(err))
		default:
			l.fail(fmt.Errorf("the relay: %w", err))
		}
	}()
	return l
}

// fail ends the link for good. Events that have arrived are still observed.
func (l *link) fail(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err == nil {
		l.err = err
		l.mux.Close()
		l.pipe.hangUp()
	}
}

func (l *link) failure() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// listen observes events until there is an error.
func (l *link) listen() error {
	reports, err := l.mux.Accept()
	if err != nil {
		return err
	}
	var hello wire.Hello
	if err := wire.Receive(reports, wire.MaxMessage, &hello); err != nil {
		return err
	}
	if reports.Purpose != wire.ForReports || hello.Protocol != wire.Protocol {
		return problem.Failed("it speaks protocol %.20q, not %s", hello.Protocol, wire.Protocol).Cure(rebuild)
	}
	go l.doors.serve(l.mux)
	close(l.ready)
	for range l.spec.Limits.Events {
		if err := l.observe(reports); err != nil {
			return err
		}
	}
	if err := wire.Receive(reports, wire.MaxMessage, &wire.Report{}); err != nil {
		return err
	}
	return fmt.Errorf("%w: too many events", wire.ErrBound)
}

func (l *link) observe(reports io.Reader) error {
	var r wire.Report
	if err := wire.Receive(reports, wire.MaxMessage, &r); err != nil {
		return err
	}
	e := Event{
		Kind: r.Kind, Path: string(r.Path), To: string(r.To), Content: r.Content, Cut: r.Cut,
		Host: r.Host, Port: r.Port, Method: r.Method, URL: r.URL, Body: r.Body,
	}
	var sound bool
	switch e.Kind {
	case wire.Flood:
		return fmt.Errorf("%w: too many files", wire.ErrBound)
	case Wrote, Removed, Read:
		sound = inside(e.Path, Work)
	case Moved:
		sound = inside(e.Path, Work) && inside(e.To, Work)
	case Network:
		sound = true
	}
	if !sound {
		return fmt.Errorf("malformed event %.20q of %.200q", e.Kind, e.Path)
	}
	if l.spec.Observe != nil {
		l.spec.Observe(e)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.observed++
	close(l.advanced)
	l.advanced = make(chan struct{})
	return nil
}

func inside(name, dir string) bool {
	return under(name, dir) && path.Clean(name) == name && !strings.ContainsRune(name, 0)
}

// catchUp waits until count events have been observed.
func (l *link) catchUp(ctx context.Context, count int) error {
	for over := false; ; {
		l.mu.Lock()
		observed, advanced := l.observed, l.advanced
		l.mu.Unlock()
		if observed >= count {
			return nil
		} else if over {
			return l.failure()
		}
		select {
		case <-advanced:
		case <-l.over:
			over = true
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// finish takes the last events, if it can, and ends the link.
func (l *link) finish() {
	select {
	case <-l.ready:
		ctx, cancel := context.WithTimeout(context.Background(), grace)
		defer cancel()
		_ = l.Sync(ctx) // a link that has failed has said so already
	default:
	}
	l.fail(errClosed)
}

// wait returns when Observe and the handlers have returned for good.
func (l *link) wait() {
	<-l.over
	l.doors.close()
}
