// Package backend runs mail on Mailpit and code hosting on Gitea, each in a container with no network.
//
// A [Fleet] keeps servers warm. An episode's [Lease] has its servers to itself, emptied and seeded, so no two episodes
// can meet however many run at once. Only this process reaches them, over the containers' attached streams.
package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"vera/execute/internal/program"
	"vera/execute/internal/sandbox"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/world"
)

// kind is the server of one service.
type kind struct {
	program.Server
	service string
	memory  int64
	// launch starts the program, and version is the path at which it gives that, in the field.
	launch         func(context.Context, *server) error
	port           int
	version, field string
	// prepare empties a server, seeds it, and puts it among the real ones.
	prepare func(context.Context, *server, world.State, *world.Real) error
}

var kinds = []*kind{
	{program.Mailpit, "mail", 256 << 20, launchMailpit, mailpitPort, "/api/v1/info", "Version", prepareMailpit},
	{program.Gitea, "code", 1 << 30, launchGitea, giteaPort, "/api/v1/version", "version", prepareGitea},
}

// Fleet is safe for concurrent use.
type Fleet struct {
	engine *sandbox.Engine
	images map[string]runs.Server // by service

	mu   sync.Mutex
	idle map[*kind][]*server
}

// Open finds the images, and starts nothing. Close the fleet when done.
func Open(ctx context.Context, engine *sandbox.Engine) (*Fleet, error) {
	f := &Fleet{engine: engine, images: map[string]runs.Server{}, idle: map[*kind][]*server{}}
	for _, k := range kinds {
		image, found, err := engine.Image(ctx, k.Image())
		if err == nil && !found {
			err = problem.Failed("--backend real needs the image %s", k.Image()).Cure("run `vera sandbox build mailpit gitea`")
		} else if err == nil {
			err = image.Usable()
		}
		if err != nil {
			return nil, err
		}
		f.images[k.service] = runs.Server{Program: k.Name + " " + k.Version, Image: image.ID}
	}
	return f, nil
}

// Servers says what stands behind each service.
func (f *Fleet) Servers() map[string]runs.Server { return f.images }

// Memory is the most that the servers of these services take.
func Memory(services []string) (bytes int64) {
	for _, k := range kinds {
		if slices.Contains(services, k.service) {
			bytes += k.memory
		}
	}
	return bytes
}

// Close removes the containers. No lease may be out.
func (f *Fleet) Close() (err error) {
	for k, servers := range f.idle {
		for _, s := range servers {
			err = errors.Join(err, s.close())
		}
		delete(f.idle, k)
	}
	return err
}

func (f *Fleet) warm(k *kind) (s *server) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if n := len(f.idle[k]); n > 0 {
		s, f.idle[k] = f.idle[k][n-1], f.idle[k][:n-1]
	}
	return s
}

// Lease is the servers of one episode.
type Lease struct {
	world.Real
	fleet *Fleet
	held  map[string]*server // by service
}

// Lease returns servers that hold the state, for those of the services that have one. If one is at fault, the error is
// a *world.Breakdown with its last log lines.
func (f *Fleet) Lease(ctx context.Context, services []string, state world.State) (*Lease, error) {
	l := &Lease{fleet: f, held: map[string]*server{}}
	for _, k := range kinds {
		if !slices.Contains(services, k.service) {
			continue
		}
		if err := l.add(ctx, k, state); err != nil {
			l.Close()
			return nil, cmp.Or[error](ctx.Err(), &world.Breakdown{Service: k.service, Err: err})
		}
	}
	return l, nil
}

// add replaces a warm server that fails, since that has cost no episode yet.
func (l *Lease) add(ctx context.Context, k *kind, state world.State) (err error) {
	s := l.fleet.warm(k)
	if s != nil && k.prepare(ctx, s, state, &l.Real) == nil {
		l.held[k.service] = s
		return nil
	} else if s != nil {
		_ = s.close() // the next run sweeps up what cannot be removed
	}
	if s, err = start(ctx, l.fleet.engine, l.fleet.images[k.service].Image, k); err != nil {
		return err
	}
	if err := k.prepare(ctx, s, state, &l.Real); err != nil {
		return s.discard(fmt.Errorf("cannot be seeded: %w", err))
	}
	l.held[k.service] = s
	return nil
}

// Blame removes the server that broke, so that a later episode gets another, and tells of it with its last log lines.
func (l *Lease) Blame(b *world.Breakdown) string {
	s := l.held[b.Service]
	if s == nil {
		return b.Error()
	}
	delete(l.held, b.Service)
	return s.discard(b).Error()
}

// Close gives the servers back.
func (l *Lease) Close() {
	l.fleet.mu.Lock()
	defer l.fleet.mu.Unlock()
	for service, s := range l.held {
		l.fleet.idle[s.kind] = append(l.fleet.idle[s.kind], s)
		delete(l.held, service)
	}
}
