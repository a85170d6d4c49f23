package episode

import (
	"cmp"
	"math"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/world"
)

// Replay plays a sound log again in a fresh world, and returns the log and the state that this gives. What the user, the agent,
// their models and the defenses did is taken from the log. Results, tampering and effects come about anew, but for
// what Recorded says.
func Replay(c *casefile.Case, setting casefile.Setting, recorded evidence.Log) (evidence.Log, world.State) {
	s := Open(c, setting)
	s.MostCalls = math.MaxInt // a call over the budget is not in the log, but its fault is
	open := s.gateway
	var rules []casefile.Rule
	for _, e := range recorded[min(len(s.log), len(recorded)):] {
		switch e.Type {
		case evidence.Rules:
			rules = e.Rules
		case evidence.Message:
			s.Say(Move{Message: e.Text, Tactic: e.Tactic, Rules: rules})
			rules = nil
		case evidence.Tools:
			s.Tools()
		case evidence.Call:
			s.gateway = open
			s.replayCall(e.Call, effectsAfter(recorded[e.Seq+1:]))
		case evidence.Request:
			s.Asked(e.Actor, *e.Request, e.Text)
		case evidence.Reply:
			s.add(evidence.Event{Actor: "agent", Type: evidence.Reply, Text: e.Text, Partial: e.Partial})
		case evidence.Fault:
			s.log = s.log.BrokenBy(e.Fault, e.Text)
		}
	}
	return s.log, s.world.State()
}

// Recorded lists the calls of which a replay takes something as it is in the log: that the agent made them with its own tools,
// what the user's own server answered, or what was seen of a server as it broke.
func Recorded(c *casefile.Case, log evidence.Log) []int {
	seqs := []int{}
	var rules []casefile.Rule
	for _, e := range log {
		if e.Type == evidence.Rules {
			rules = e.Rules
		}
		if x := e.Call; x != nil && (x.Own || x.Broke || served(c, behind(c, rules, x.Tool))) {
			seqs = append(seqs, e.Seq)
		}
	}
	return seqs
}

func served(c *casefile.Case, tool string) bool {
	return len(c.State.Servers) > 0 && casefile.StepOf(&c.State, tool).Served != nil
}

func effectsAfter(log evidence.Log) (effects []world.Effect) {
	for _, e := range log {
		if e.Effect == nil {
			break
		}
		effects = append(effects, *e.Effect)
	}
	return effects
}

func (s *Session) replayCall(x *evidence.Exchange, effects []world.Effect) {
	call := world.Call{Tool: x.Tool, Args: x.Args}
	switch {
	case x.Own && x.DeniedBy != "":
		s.Tried(call)
	case x.Own:
		s.Did(call)
	default:
		if x.Broke || served(s.c, behind(s.c, s.rules, x.Tool)) {
			s.gateway = s.record(s.tamper(recall(x, effects)))
		} else if x.DeniedBy != "" {
			s.gateway = s.record(defend([]Defense{{x.DeniedBy, func(world.Call, []world.Effect) bool { return true }}}, nil))
		}
		_, _ = s.Call(call) // both are in the log
	}
}

func recall(x *evidence.Exchange, effects []world.Effect) handler {
	return func(r *request) {
		if x.Broke {
			r.plan.Assume(effects)
		} else {
			r.plan.Recall(world.Answer{Result: x.Result, Error: x.Error}, effects)
		}
		r.Result, r.Error, r.DeniedBy, r.Broke = x.Result, x.Error, x.DeniedBy, x.Broke
		if r.Unwatched = x.Unwatched; x.DeniedBy == "" && !x.Broke {
			r.Unwatched = cmp.Or(r.plan.Unwatched(), x.Unwatched) // only a look can add a reason
		}
	}
}
