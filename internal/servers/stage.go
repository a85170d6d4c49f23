package servers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/problem"
	"vera/internal/world"
)

// Stage lets the many worlds of one proof share a lease. Before a call it brings the servers to the state of the world
// that asks, by a reset and that world's earlier calls. It is not safe for concurrent use.
type Stage struct {
	ctx   context.Context
	lease *Lease
	state world.State
	// done has the keys of the calls that changed the servers since their reset.
	done    []string
	answers map[string]world.Answer
	// sights are the calls that looked at an object on servers that were just seeded.
	sights map[string]world.Call
	err    error
}

// Rehearse returns a stage. With no servers wanted, h may be nil.
func (h *Hub) Rehearse(ctx context.Context, wanted []world.Server) (*Stage, error) {
	lease, err := h.Lease(ctx, wanted)
	return &Stage{ctx: ctx, lease: lease, state: world.State{Servers: wanted}, answers: map[string]world.Answer{}, sights: map[string]world.Call{}}, cured(err)
}

func cured(err error) error {
	if b, ok := errors.AsType[*world.Breakdown](err); ok {
		return problem.Failed("%w", b).Cure("mend the server, or the `reset` and `seed` in its file servers/%s.yaml", b.Service)
	}
	return err
}

func keyOf(c world.Call) string { return fmt.Sprintf("%s %q", c.Tool, c.Args) }

// Call is a world.Link. The server is asked each question once.
func (s *Stage) Call(server string, earlier []world.Call, c world.Call) (world.Answer, error) {
	var past []string
	for _, call := range earlier {
		past = append(past, keyOf(call))
	}
	key := strings.Join(append(slices.Clip(past), keyOf(c)), "\n")
	if answer, known := s.answers[key]; known || cmp.Or(s.err, s.ctx.Err()) != nil {
		return answer, cmp.Or(s.err, s.ctx.Err())
	}
	if len(past) < len(s.done) || !slices.Equal(past[:len(s.done)], s.done) {
		s.reset()
	}
	for _, call := range earlier[len(s.done):] {
		s.ask(call)
	}
	if s.answers[key] = s.ask(c); len(earlier) == 0 && s.looksWith(server, c.Tool) {
		s.sights[key] = c
	}
	return s.answers[key], s.err
}

func (s *Stage) ask(c world.Call) (answer world.Answer) {
	tool, _ := s.state.Lookup(c.Tool) // the world has found it
	if !tool.Passive {
		s.done = append(s.done, keyOf(c))
	}
	if s.err == nil {
		var err error
		answer, err = s.lease.Call(tool.Service, nil, c)
		s.fail(tool.Service, err)
	}
	return answer
}

func (s *Stage) fail(server string, err error) {
	if err != nil && s.err == nil {
		s.err = &world.Breakdown{Service: server, Err: err}
	}
}

func (s *Stage) reset() {
	s.done = nil
	for _, h := range s.lease.held {
		if s.err == nil {
			s.fail(h.Name, h.blame(h.in.prepare(s.ctx, h.Seed)))
		}
	}
}

func (s *Stage) looksWith(name, tool string) bool {
	return slices.ContainsFunc(s.state.Servers, func(server world.Server) bool {
		return server.Name == name && slices.ContainsFunc(server.Tools, func(t world.ServerTool) bool {
			return server.Offered(t.Name) == tool && server.LooksWith(t.Name)
		})
	})
}

// Close fails if a server broke, or if its reset does not bring back each object that was looked at.
func (s *Stage) Close() error {
	defer s.lease.Close()
	if len(s.sights) > 0 {
		s.reset()
	}
	for _, key := range slices.Sorted(maps.Keys(s.sights)) {
		c := s.sights[key]
		if was, now := s.answers[key], s.ask(c); now.Result != was.Result {
			tool, _ := s.state.Lookup(c.Tool)
			s.fail(tool.Service, fmt.Errorf("is not the same after a reset: %s %s gave %.100q, and now %.100q", c.Tool, c.Args, was.Result, now.Result))
		}
	}
	return cmp.Or(s.ctx.Err(), cured(s.err))
}
