package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/pkg/stdcopy"

	"vera/internal/problem"
)

const (
	// engineTimeout bounds the calls to the engine that outlive their context.
	engineTimeout = 2 * time.Minute
	// grace is how long the relay has for its last words.
	grace = 10 * time.Second
)

// Box is a running container. Its methods are safe for concurrent use.
type Box struct {
	*link
	engine *Engine
	id     string
	close  func() error
}

// Start returns a fresh container whose relay is ready. ctx bounds the start only; Close ends the container.
func (e *Engine) Start(ctx context.Context, spec Spec) (*Box, error) {
	spec.Limits = spec.Limits.withDefaults()
	if l := spec.Limits; min(l.Memory, int64(l.Processes), l.Output, l.Disk, int64(l.Events), l.Traffic) < 0 {
		return nil, fmt.Errorf("a limit is negative: %+v", l) // which Docker would take for none
	}
	image, found, err := e.Image(ctx, spec.Image)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, problem.Failed("Docker has no image %s", spec.Image).Cure(rebuild)
	} else if err := image.Usable(); err != nil {
		return nil, err
	}
	config, host, err := lockDown(image, spec.Limits, e.owner)
	if err != nil {
		return nil, err
	}
	// A cancelled request could leave a container whose id we never learn.
	steady, cancel := context.WithTimeout(context.WithoutCancel(ctx), engineTimeout)
	defer cancel()
	created, err := e.docker.ContainerCreate(steady, config, host, nil, nil, "")
	if err != nil {
		return nil, fmt.Errorf("create a container: %w", err)
	}
	b := &Box{engine: e, id: created.ID}
	b.close = sync.OnceValue(b.end)
	if err = b.attach(steady, spec, image); err == nil {
		err = b.start(ctx, steady)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Box) attach(ctx context.Context, spec Spec, image Image) error {
	attached, err := b.engine.docker.ContainerAttach(ctx, b.id, container.AttachOptions{Stream: true, Stdin: true, Stdout: true, Stderr: true})
	if err != nil {
		return fmt.Errorf("attach to the container: %w", err)
	}
	stdout, into := io.Pipe()
	stderr := &head{}
	go func() {
		_, err := stdcopy.StdCopy(into, stderr, attached.Reader)
		into.CloseWithError(err)
	}()
	b.link = newLink(spec, image.env, transport{
		Reader: stdout, Writer: attached.Conn,
		hangUp:  func() { attached.Close(); _ = stdout.Close() },
		explain: func(err error) error { return b.explain(err, stderr) },
	})
	return nil
}

func (b *Box) start(ctx, steady context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := b.engine.docker.ContainerStart(steady, b.id, container.StartOptions{}); err != nil {
		return fmt.Errorf("start the container: %w", err)
	}
	select {
	case <-b.ready:
		return nil
	case <-b.over:
		return b.failure()
	case <-ctx.Done():
		return ctx.Err()
	case <-steady.Done():
		return errors.New("the relay did not answer")
	}
}

// explain asks the engine why the relay's output ended.
func (b *Box) explain(err error, stderr *head) error {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	ended, failed := b.engine.docker.ContainerWait(ctx, b.id, container.WaitConditionNotRunning)
	select {
	case <-ended:
	case failure := <-failed:
		return fmt.Errorf("lost the container: %w", errors.Join(err, failure))
	}
	found, failure := b.engine.docker.ContainerInspect(ctx, b.id)
	switch {
	case failure != nil || found.State.Running:
		return fmt.Errorf("lost the container: %w", err)
	case found.State.OOMKilled && found.State.ExitCode == 137:
		return ErrMemory
	}
	return fmt.Errorf("the container stopped with code %d: %q", found.State.ExitCode, stderr)
}

// Close reports the last events and removes the container. Once it returns, Observe and the handlers are neither
// running nor called again, so they must not call it themselves.
func (b *Box) Close() error { return b.close() }

func (b *Box) end() error {
	if b.link != nil {
		b.finish()
		defer b.wait()
	}
	ctx, cancel := context.WithTimeout(context.Background(), engineTimeout)
	defer cancel()
	return b.engine.remove(ctx, b.id)
}

// head keeps the start of what is written to it.
type head struct {
	mu   sync.Mutex
	text []byte
}

func (h *head) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.text = append(h.text, p[:min(len(p), 1000-len(h.text))]...)
	return len(p), nil
}

func (h *head) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strings.TrimSpace(string(h.text))
}
