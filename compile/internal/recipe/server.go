package recipe

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/servers"
	"vera/internal/world"
)

// Server is one of the user's own. Its roles and state are there in each scene that offers it.
type Server struct {
	Part
	described world.Server
	file      *servers.File
	// broken is why it cannot be used, if it cannot.
	broken *Fault
}

// Servers asks each server of a workspace for its tools. One that cannot be used is a fault of the library that gets it.
func Servers(ctx context.Context, workspace string, hub *servers.Hub) ([]*Server, error) {
	names, err := servers.Names(workspace)
	var all []*Server
	for _, name := range names {
		s := &Server{Part: Part{ID: name, Kind: "server", File: filepath.Join(servers.Dir(workspace), name+".yaml"), Own: true}}
		if err := s.describe(ctx, hub); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if fault, ok := errors.AsType[*servers.Fault](err); ok {
			s.broken = &Fault{File: fault.File, Line: fault.Line, Reason: fault.Reason}
		} else if err != nil {
			_, cure := problem.Explain(err)
			s.broken = s.fault(1, "%v; %s", err, cure)
		}
		s.described.Name, all = name, append(all, s)
	}
	return all, err
}

func (s *Server) describe(ctx context.Context, hub *servers.Hub) (err error) {
	if s.file, err = hub.File(s.ID); err != nil {
		return err
	} else if err := s.file.Runnable(); err != nil {
		return err
	}
	s.File, s.State = s.file.Path, s.file.State
	if err := errors.Join(s.file.People.Decode(&s.People), s.file.Roles.Decode(&s.Roles)); err != nil {
		fault := s.yamlFault(err)
		return &servers.Fault{File: fault.File, Line: fault.Line, Reason: fault.Reason}
	}
	s.described, err = hub.Describe(ctx, s.ID)
	return err
}

// Stamp changes whenever the server's cases might.
func (s *Server) Stamp() string {
	if s.broken != nil {
		return s.broken.Error()
	}
	described, _ := disk.JSON(s.described) // it was read from JSON and YAML
	return disk.Hash(slices.Concat(s.file.Content, described))
}

// Unwatched lists its tools with no declared effects.
func (s *Server) Unwatched() []string { return s.described.Unwatched() }

// offering is a state that has the servers and no data, in which to look tools up.
func offering(own []*Server) *world.State {
	state := &world.State{}
	for _, s := range own {
		state.Servers = append(state.Servers, s.described)
	}
	return state
}

func (p *Part) services() []string {
	names := world.Services()
	for _, s := range p.servers {
		names = append(names, s.ID)
	}
	return names
}

// InProcess reports whether the scene offers none of the user's servers.
func (s *Scene) InProcess() bool {
	return !slices.ContainsFunc(s.servers, func(own *Server) bool { return slices.Contains(s.Services, own.ID) })
}

// addSeeds takes the user's servers out of a part's state, and returns the rest.
func (s *scope) addSeeds(state *yaml.Node) *yaml.Node {
	if state.Kind != yaml.MappingNode {
		return state
	}
	rest := *state
	rest.Content = nil
	for pair := range slices.Chunk(state.Content, 2) {
		i := slices.IndexFunc(s.servers, func(own *Server) bool { return own.ID == pair[0].Value })
		var seed map[string][]world.Item
		switch {
		case pair[0].Value == "servers":
			s.fail(pair[0].Line, "state: a server's items go under its own name")
		case i < 0:
			rest.Content = append(rest.Content, pair...)
		case s.servers[i].broken != nil:
			s.lack(pair[0].Line, "the server %s cannot be used", pair[0].Value)
		case s.decode(pair[1], &seed):
			if err := s.servers[i].file.CheckSeed(seed); err != nil {
				s.fail(pair[0].Line, "state: %v", err)
			}
			s.state.AddSeed(pair[0].Value, seed)
		}
	}
	return &rest
}
