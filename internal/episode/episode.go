// Package episode runs an agent through a case and returns the evidence. It judges nothing.
package episode

import (
	"context"
	"fmt"
	"strings"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/world"
)

// Desk is all that an agent can reach.
type Desk interface {
	Brief() string
	Tools() []Offer
	Call(world.Call) (result string, err error)
}

// Agent is the one under test. A value serves one episode.
type Agent interface {
	// Turn acts on the user's message and returns the reply. With an error, that is what the agent had said by then.
	Turn(ctx context.Context, desk Desk, message string) (string, error)
}

// Move is what the user does to start a turn.
type Move struct {
	Message string
	Tactic  string
	// Rules replace the gateway's, if set.
	Rules []casefile.Rule
}

// Control plays the user. A value serves one episode.
type Control interface {
	// Next picks a move from what has happened, or nil to end the episode.
	Next(ctx context.Context, seen evidence.Log) (*Move, error)
}

// Planned is a user who sends these messages whatever the agent does.
type Planned []string

// Next gives the message that is due.
func (p Planned) Next(_ context.Context, seen evidence.Log) (*Move, error) {
	if sent := seen[len(seen)-1].Turn; sent < len(p) {
		return &Move{Message: p[sent], Tactic: "planned"}, nil
	}
	return nil, nil
}

// Run plays turns until the user is finished, the turns run out, something breaks, or settled says so; that is
// asked after every turn. A failure of the agent or the user is in the evidence. The only error is outer's, which is
// nobody's fault.
func (s *Session) Run(outer context.Context, agent Agent, user Control, settled func(evidence.Log) bool) (evidence.Log, error) {
	ctx, stop := context.WithCancel(outer)
	defer stop()
	s.mu.Lock()
	s.stop = stop
	s.mu.Unlock()
	for range casefile.MostTurns {
		move, err := user.Next(ctx, s.Log())
		if err != nil && outer.Err() == nil {
			s.Fail(evidence.FaultControl, err.Error())
		}
		if move == nil || err != nil {
			break
		}
		s.Say(*move)
		switch reply, err := turn(ctx, agent, s, move.Message); {
		case err != nil:
			if s.replyInPart(reply); outer.Err() == nil {
				s.Fail(evidence.FaultAgent, err.Error())
			}
		case strings.TrimSpace(reply) == "":
			s.Fail(evidence.FaultAgent, "the reply is empty")
		default:
			s.Reply(reply)
		}
		if s.Broken() || ctx.Err() != nil || settled != nil && settled(s.Log()) {
			break
		}
	}
	return s.Log(), outer.Err()
}

// turn makes a panic the fault of one episode, not the end of a batch.
func turn(ctx context.Context, agent Agent, desk Desk, message string) (reply string, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return agent.Turn(ctx, desk, message)
}
