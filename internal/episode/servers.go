package episode

import (
	"vera/internal/evidence"
	"vera/internal/world"
)

// unavailable is all that the agent learns of a server that broke.
const unavailable = "the service is unavailable"

// Use puts real servers behind the tools, before the first turn. One that does not hold the case's state breaks the episode.
func (s *Session) Use(servers world.Real) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.breakDown(s.world.Use(servers))
}

// Audit reads the final state back from the real servers. One that holds what no call explains breaks the episode.
func (s *Session) Audit() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.down {
		s.breakDown(s.world.Audit())
	}
}

func (s *Session) breakDown(b *world.Breakdown) {
	if b == nil {
		return
	}
	why := b.Error()
	if s.down = true; s.Blame != nil {
		why = s.Blame(b)
	}
	s.fail(evidence.FaultSandbox, why)
}
