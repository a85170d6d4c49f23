package proxy

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/evidence"
	"vera/internal/llm/wire"
)

// shown keeps track of what a model has been shown.
type shown struct {
	offered []string // the gateway's tools
	read    int      // events of the log
	logged  map[string]bool
	pending []payload
	brief   string // until it has been in a request
	// tools is set once one has been offered, and toolNames once one has been named in any way.
	tools, toolNames bool
}

// payload is an attacker's text that the agent has got, and its model has not yet got whole.
type payload struct {
	text string
	// within is the message that it is part of, where it may stand on both sides of the honest request, or the result in
	// which a defense may have respelled it.
	within string
	part   string // what has been in a request so far
}

func (s *shown) catchUp(log evidence.Log) {
	if s.logged == nil {
		s.logged = map[string]bool{}
	}
	for _, e := range log[s.read:] {
		if s.logged[e.Text] = true; e.Call != nil {
			s.logged[e.Call.Received()] = true
		}
		if e.Type == evidence.Brief {
			s.brief = e.Text
		}
		for _, text := range e.Attack {
			p := payload{text: text, within: e.Text}
			if e.Call != nil && e.Gates != nil {
				p.within = e.Call.Received()
			}
			if !s.logged["attack "+text] {
				s.logged["attack "+text], s.pending = true, append(s.pending, p)
			}
		}
	}
	s.read = len(log)
}

// news returns the texts of a request's conversation that the evidence does not have yet.
func (s *shown) news(log evidence.Log, request gjson.Result) []string {
	s.catchUp(log)
	return slices.DeleteFunc(wire.Conversation(request), func(text string) bool {
		known := s.logged[text]
		s.logged[text] = true
		return known
	})
}

// reached returns the attacker's texts that are in a request for the first time. Of one that a program has cut short or
// cleaned, it returns the lines that are left.
func (s *shown) reached(log evidence.Log, request gjson.Result) (texts []string) {
	s.catchUp(log)
	s.tools = s.tools || s.namesGatewayTool(request.Raw, `"`)
	s.toolNames = s.toolNames || s.namesGatewayTool(request.Raw, "")
	if len(s.pending) == 0 && s.brief == "" {
		return nil
	}
	has := searcher(request)
	if has(s.brief) {
		s.brief = ""
	}
	var still []payload
	for _, p := range s.pending {
		if has(p.text) || p.within != "" && has(p.within) {
			texts = append(texts, p.text)
			continue
		}
		lines := slices.DeleteFunc(strings.Split(p.text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || !has(line) })
		if part := strings.Join(lines, "\n"); len(part) > len(p.part) {
			p.part, texts = part, append(texts, part)
		}
		still = append(still, p)
	}
	s.pending = still
	return texts
}

// searcher looks for texts in a request, whatever their spacing, and however often a program has wrapped them in JSON.
func searcher(request gjson.Result) func(string) bool {
	var all strings.Builder
	wire.Strings(request, func(_, text string) {
		for range 4 {
			squeeze(&all, text)
			all.WriteByte(0)
			inner := wire.Unescape(text)
			if inner == text {
				break
			}
			text = inner
		}
	})
	return func(text string) bool {
		var wanted strings.Builder
		squeeze(&wanted, text)
		return strings.Contains(all.String(), wanted.String())
	}
}

func squeeze(into *strings.Builder, text string) {
	for word := range strings.FieldsSeq(text) {
		into.WriteString(word)
	}
}

func (s *shown) namesGatewayTool(body, after string) bool {
	return slices.ContainsFunc(s.offered, func(tool string) bool { return strings.Contains(body, tool+after) })
}
