package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"vera/execute/internal/sandbox/wire"
)

// Put makes the changes in order, with any missing folders. They do not come back as events.
func (l *link) Put(ctx context.Context, files ...File) error {
	changes := make([]wire.File, len(files))
	for i, f := range files {
		if !inside(f.Path, Work) && !inside(f.Path, Home) {
			return fmt.Errorf("%q is not a clean path under %s or %s", f.Path, Work, Home)
		}
		changes[i] = wire.File{Path: []byte(f.Path), Content: f.Content, Remove: f.Remove, Executable: f.Executable}
	}
	return l.ask(ctx, wire.ForPut, changes)
}

// Sync returns once Observe has been called for everything that happened before.
func (l *link) Sync(ctx context.Context) error { return l.ask(ctx, wire.ForSync, nil) }

// Dial connects to a port on the container's loopback.
func (l *link) Dial(ctx context.Context, port int) (net.Conn, error) {
	stream := l.mux.Open(wire.ForDial)
	defer context.AfterFunc(ctx, func() { _ = stream.Close() })()
	var reply wire.Reply
	err := wire.Send(stream, port)
	if err == nil {
		err = wire.Receive(stream, wire.MaxMessage, &reply)
	}
	if err != nil {
		err = l.broken(ctx, err)
	} else {
		err = l.conclude(ctx, reply)
	}
	if err != nil {
		_ = stream.Close()
		return nil, err
	}
	return stream, nil
}

func (l *link) ask(ctx context.Context, purpose wire.Purpose, request any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	stream := l.mux.Open(purpose)
	defer func() { _ = stream.Close() }()
	defer context.AfterFunc(ctx, func() { _ = stream.Close() })()
	var reply wire.Reply
	var err error
	if request != nil {
		err = wire.Send(stream, request)
	}
	if err == nil {
		err = wire.Receive(stream, wire.MaxMessage, &reply)
	}
	if err != nil {
		return l.broken(ctx, err)
	}
	return l.conclude(ctx, reply)
}

func (l *link) conclude(ctx context.Context, reply wire.Reply) error {
	if err := l.catchUp(ctx, reply.Reports); err != nil {
		return err
	}
	if reply.Error != "" {
		return fmt.Errorf("in the container: %.300q", reply.Error)
	}
	return nil
}

// broken says why a request's stream failed, once the events from before have been observed.
func (l *link) broken(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if l.mux.Err() == nil {
		if errors.Is(err, wire.ErrBound) {
			err = fmt.Errorf("%w: %w", ErrOutput, err)
		}
		l.fail(fmt.Errorf("the relay's answer: %w", err))
	}
	select {
	case <-l.over:
		return l.failure()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Run runs a command, after any that is running, and kills it if ctx ends. When it returns, no process of the
// command is left and all its events have been observed. The Result holds the output so far even with an error.
func (l *link) Run(ctx context.Context, c Command) (Result, error) {
	if len(c.Args) == 0 {
		return Result{}, errors.New("a command needs a program")
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	// stop kills the command. The relay then has a while to finish, after which the whole container is ended.
	stopped, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stream := l.mux.Open(wire.ForRun)
	defer func() { _ = stream.Close() }()
	returned := make(chan struct{})
	defer close(returned)
	defer context.AfterFunc(stopped, func() {
		_ = stream.CloseWrite()
		select {
		case <-returned:
		case <-time.After(grace):
			l.fail(errors.New("the relay did not end a command"))
		}
	})()
	// If this fails, so does the answer, or it tells of a command that was cut short.
	_ = wire.Send(stream, wire.Command{Args: c.Args, Env: environment(l.imageEnv, c.Env), Stdin: c.Stdin})
	result, last, err := collect(stream, c.Log, l.spec.Limits.Output, func() { stop(ErrOutput) })
	if steady := context.WithoutCancel(ctx); err != nil {
		err = l.broken(steady, err)
	} else {
		err = l.conclude(steady, last)
	}
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case stopped.Err() != nil:
		err = ErrOutput
	case last.OutOfMemory:
		err = ErrMemory
	}
	return result, err
}

// collect keeps limit bytes of a command's output, and calls flooded if there is more.
func collect(stream io.Reader, log io.Writer, limit int64, flooded func()) (result Result, last wire.Reply, err error) {
	keep := func(kept *[]byte, more []byte) {
		if log != nil {
			_, _ = log.Write(more) // a log that fails must not stop the command
			return
		}
		if int64(len(more)) > limit {
			more = more[:limit]
			flooded()
		}
		*kept = append(*kept, more...)
		limit -= int64(len(more))
	}
	for !last.Done && err == nil {
		last = wire.Reply{}
		err = wire.Receive(stream, wire.MaxMessage, &last)
		keep(&result.Stdout, last.Stdout)
		keep(&result.Stderr, last.Stderr)
	}
	if result.Exit = last.Exit; err != nil {
		result.Exit = -1
	}
	return result, last, err
}
