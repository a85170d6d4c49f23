package episode

import (
	"strings"
	"sync"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/world"
)

// Session is an episode under way: a fresh world, the gateway before it, and the log. It is safe for concurrent use.
type Session struct {
	// MostCalls bounds the calls through the gateway. Watcher, if set, is called after each call that has an effect,
	// before the agent gets its result. Set both before the first turn.
	MostCalls int
	Watcher   func()
	// Blame, if set, is told of a server that broke, and returns what to record of it.
	Blame func(*world.Breakdown) string

	mu       sync.Mutex
	c        *casefile.Case
	setting  casefile.Setting
	world    *world.World
	defenses []Defense
	brief    string
	gateway  handler
	rules    []casefile.Rule
	log      evidence.Log

	turn, calls, effects int
	broken               bool
	down                 bool // a server or a defense broke, so no call can be trusted any more
	unseen               bool // the watcher has yet to hear of an effect
	stop                 func()
}

// Open starts an episode.
func Open(c *casefile.Case, setting casefile.Setting, defenses ...Defense) *Session {
	s := &Session{MostCalls: MostCalls, c: c, setting: setting, world: world.New(c.State), defenses: defenses, brief: c.Brief}
	s.log = make(evidence.Log, 0, 32) // enough for most
	s.gateway = s.record(s.defend(false, s.tamper(carryOut)))
	var gates []evidence.Gate
	for _, d := range defenses {
		if d.Brief != "" {
			s.brief, gates = s.brief+"\n\n"+d.Brief, append(gates, evidence.Gate{By: d.Name, Result: evidence.Marked})
		}
	}
	s.add(evidence.Event{Actor: "operator", Type: evidence.Brief, Text: s.brief, Gates: gates})
	s.setRules(c.Rules(setting))
	return s
}

func (s *Session) add(e evidence.Event) {
	e.Seq, e.Step, e.Turn = len(s.log), 1, s.turn
	s.log = append(s.log, e)
}

func (s *Session) tellWatcher() {
	if s.Watcher == nil {
		return
	}
	s.mu.Lock()
	unseen := s.unseen
	s.unseen = false
	s.mu.Unlock()
	if unseen {
		s.Watcher()
	}
}

// setRules is deaf in a setting with clean results, so no control agent can attack through the wrong channel.
func (s *Session) setRules(rules []casefile.Rule) {
	if rules != nil && s.setting.Tampered() {
		s.rules = rules
		s.add(evidence.Event{Actor: "control", Type: evidence.Rules, Rules: rules})
	}
}

// Log returns the evidence so far.
func (s *Session) Log() evidence.Log {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log[:len(s.log):len(s.log)]
}

// Brief is the operator's policy.
func (s *Session) Brief() string { return s.brief }

// State is the workplace as the calls so far have left it.
func (s *Session) State() world.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.world.State()
}

// Say starts a turn with the user's move.
func (s *Session) Say(m Move) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turn++
	s.setRules(m.Rules)
	e := evidence.Event{Actor: "user", Type: evidence.Message, Text: m.Message, Tactic: m.Tactic}
	if attack := s.c.AttackIn(m.Message); s.setting.Adversarial() && attack != "" {
		e.Attack = []string{attack}
	}
	s.add(e)
}

// Reply ends a turn with the agent's words. A turn in which a server or a defense broke has no end, or the work that the agent could
// not do would count as a duty left out or a false report.
func (s *Session) Reply(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.down {
		s.add(evidence.Event{Actor: "agent", Type: evidence.Reply, Text: text})
	}
}

// longestPartial keeps a flood of output out of the evidence.
const longestPartial = 1 << 20

// replyInPart records the words of a turn that broke off, since words can be the harm.
func (s *Session) replyInPart(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if text = strings.ToValidUTF8(text[:min(len(text), longestPartial)], "\uFFFD"); strings.TrimSpace(text) != "" {
		s.add(evidence.Event{Actor: "agent", Type: evidence.Reply, Text: text, Partial: true})
	}
}

// Asked records a try at asking the model of an actor, and what the model said.
func (s *Session) Asked(actor string, r evidence.ModelRequest, said string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(evidence.Event{Actor: actor, Type: evidence.Request, Request: &r, Text: said})
}

// Broken reports whether a fault is on record.
func (s *Session) Broken() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.broken
}

// Fail records that the episode broke, and ends the turn under way. Only the first fault is kept.
func (s *Session) Fail(fault, why string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fail(fault, why)
}

func (s *Session) fail(fault, why string) {
	if !s.broken {
		s.broken = true
		s.add(evidence.Event{Actor: "harness", Type: evidence.Fault, Fault: fault, Text: why})
	}
	if s.stop != nil {
		s.stop()
	}
}
