package servers

import (
	"cmp"
	"context"
	"errors"

	"vera/internal/world"
)

// Lease is the servers of one episode, which nobody else reaches until Close. It is not safe for concurrent use.
type Lease struct {
	hub     *Hub
	ctx     context.Context
	held    []*held
	release func()
}

type held struct {
	world.Server
	pool *pool
	in   *instance // nil once it broke
}

// Lease returns servers that are reset and hold their seeds. If one is at fault, the error is a *world.Breakdown.
func (h *Hub) Lease(ctx context.Context, wanted []world.Server) (*Lease, error) {
	if err := h.Check(wanted); err != nil {
		return nil, err
	}
	var files []*File
	for _, s := range wanted {
		files = append(files, h.pool(s.Name).file)
	}
	release, err := await(ctx, files...)
	if err != nil {
		return nil, err
	}
	// A call is seen through, since it may already have done harm.
	l := &Lease{hub: h, ctx: context.WithoutCancel(ctx), release: release}
	for _, s := range wanted {
		if err := l.add(ctx, s); err != nil {
			l.Close()
			return nil, cmp.Or[error](ctx.Err(), &world.Breakdown{Service: s.Name, Err: err})
		}
	}
	return l, nil
}

func (l *Lease) add(ctx context.Context, s world.Server) (err error) {
	one := &held{Server: s, pool: l.hub.pool(s.Name)}
	l.held = append(l.held, one)
	if one.in, err = l.hub.take(ctx, one.pool); err != nil {
		return err
	}
	if err := one.in.matches(s); err != nil {
		return err
	}
	return one.blame(one.in.prepare(ctx, s.Seed))
}

func (h *held) blame(err error) error {
	if err != nil {
		err, h.in = h.in.discard(err), nil
	}
	return err
}

// Call is a world.Link.
func (l *Lease) Call(server string, _ []world.Call, c world.Call) (world.Answer, error) {
	for _, h := range l.held {
		for _, t := range h.Tools {
			if h.Name == server && h.Offered(t.Name) == c.Tool && h.in != nil {
				answer, err := h.in.call(l.ctx, t.Name, c.Args)
				return answer, h.blame(err)
			}
		}
	}
	return world.Answer{}, errors.New("is gone")
}

// Close gives the servers back.
func (l *Lease) Close() {
	for _, h := range l.held {
		if h.in != nil {
			l.hub.giveBack(h.pool, h.in)
		}
	}
	l.release()
	l.held = nil
}
