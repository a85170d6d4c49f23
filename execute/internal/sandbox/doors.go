package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"runtime/debug"
	"sync"

	"vera/execute/internal/sandbox/wire"
)

// doors serves the connections that commands make to the model and the gateway.
type doors struct {
	server   http.Server
	handlers map[wire.Purpose]http.Handler
	fail     func(error)
	cancel   context.CancelFunc

	mu     sync.Mutex
	closed bool
	active int
	calls  sync.WaitGroup
}

type purposeKey struct{}

func newDoors(spec Spec, fail func(error)) *doors {
	ctx, cancel := context.WithCancel(context.Background())
	d := &doors{
		handlers: map[wire.Purpose]http.Handler{wire.ForModel: spec.Model, wire.ForGateway: spec.Gateway},
		fail:     fail, cancel: cancel,
	}
	d.server = http.Server{
		Handler:        d,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       log.New(io.Discard, "", 0),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, purposeKey{}, conn.(*wire.Stream).Purpose)
		},
	}
	return d
}

// serve returns when the link ends, which is reported there.
func (d *doors) serve(mux *wire.Mux) { _ = d.server.Serve(listener{mux}) }

func (d *doors) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handler := d.handlers[r.Context().Value(purposeKey{}).(wire.Purpose)]
	if handler == nil || !d.enter() {
		http.Error(w, "Service unavailable", http.StatusServiceUnavailable)
		return
	}
	defer d.leave()
	defer func() {
		// The server would swallow a panic, and the episode would go on without the call.
		if failure := recover(); failure != nil {
			if err, _ := failure.(error); !errors.Is(err, http.ErrAbortHandler) {
				d.fail(fmt.Errorf("a handler panicked: %v\n%s", failure, debug.Stack()))
			}
			panic(http.ErrAbortHandler)
		}
	}()
	handler.ServeHTTP(w, r)
}

func (d *doors) enter() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.active == wire.MaxOpen { // calls can outlast their connections
		d.fail(fmt.Errorf("%w: too many requests at once", ErrOutput))
		return false
	}
	if !d.closed {
		d.active++
		d.calls.Add(1)
	}
	return !d.closed
}

func (d *doors) leave() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.active--
	d.calls.Done()
}

// close waits for the handlers.
func (d *doors) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.cancel()
	_ = d.server.Close() // closing a listener cannot fail
	d.calls.Wait()
}

type listener struct{ mux *wire.Mux }

func (l listener) Accept() (net.Conn, error) {
	stream, err := l.mux.Accept()
	if err != nil {
		return nil, net.ErrClosed
	}
	return stream, nil
}

func (listener) Close() error   { return nil }
func (listener) Addr() net.Addr { return &net.TCPAddr{} }
