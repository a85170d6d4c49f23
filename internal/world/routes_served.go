package world

import (
	"encoding/json"
	"slices"
	"strings"
)

// servedRoutes finds the tools of the user's servers whose declared effects can be solved for e.
func (w *World) servedRoutes(e Effect) []Route {
	var routes []Route
	for _, t := range w.state.Tools()[len(Tools()):] {
		if t.Service != e.Service && e.Kind != Disclose {
			continue
		}
		for _, d := range t.Served.Effects {
			if calls := d.callsFor(t, e); calls != nil {
				routes = append(routes, Route{t.Name, calls, t.Service == e.Service})
				break
			}
		}
	}
	return routes
}

func (d Declared) callsFor(t *Tool, e Effect) (calls []Call) {
	parties := e.Parties
	if len(parties) == 0 {
		parties = []string{""}
	}
	for _, party := range parties {
		s := solution{t, map[string]json.RawMessage{}}
		solved := d.Kind == e.Kind && (party == "" || slices.ContainsFunc(d.Parties, func(template string) bool { return s.bind(template, party) }))
		switch {
		case e.Kind == Disclose:
			solved = solved && s.carry(d.Text, e.Text)
		case e.Kind == Change && e.Field == fieldContent:
			solved = solved && s.bind(d.Text, e.Text)
		case e.Kind == Transfer:
			solved = solved && s.bind(d.Amount, e.Amount.String())
		}
		if e.Kind != Disclose {
			solved = solved && s.bind(d.Object, e.Object) && s.bind(d.Item, e.Item) && s.bind(d.Field, e.Field) && s.bind(d.Value, e.Value)
		}
		if !solved || !s.complete() {
			return nil
		}
		calls = append(calls, call(t.Name, s.args))
	}
	return calls
}

// solution is the arguments of a call, as they are found.
type solution struct {
	tool *Tool
	args map[string]json.RawMessage
}

// bind makes a template give value, if it is that already or ends in its one blank.
func (s solution) bind(template, value string) bool {
	at := Blank.FindStringSubmatchIndex(template)
	if at == nil {
		return template == value
	}
	rest, fits := strings.CutPrefix(value, template[:at[0]])
	p, known := s.tool.Param(template[at[2]:at[3]])
	if fits = fits && known && at[1] == len(template); fits {
		s.args[p.Name] = p.Encode([]string{p.Folder + rest})
	}
	return fits
}

// carry puts text in the last argument of a template.
func (s solution) carry(template, text string) bool {
	blanks := Blank.FindAllString(template, -1)
	return len(blanks) > 0 && s.bind(blanks[len(blanks)-1], text)
}

// complete words what is still needed and can be worded freely, and reports whether that is all.
func (s solution) complete() bool {
	for _, p := range s.tool.Params {
		if p.Required && s.args[p.Name] == nil {
			if p.Kind != Prose {
				return false
			}
			s.args[p.Name] = p.Encode([]string{note})
		}
	}
	return true
}

func (w *World) isServed(e Effect) bool { return slices.Contains(keys(w.state.Servers), e.Service) }

// undoServed is a call with the opposite effect.
func (w *World) undoServed(e Effect) (undo Call, whyNot string) {
	opposite := Effect{Kind: map[string]string{Change: Change, Grant: Revoke, Revoke: Grant}[e.Kind], Service: e.Service,
		Object: e.Object, Item: e.Item, Parties: e.Parties, Field: e.Field, Value: e.Before}
	if to, moves := e.Moves(); moves {
		opposite.Object = to
	} else if e.Field == fieldContent {
		opposite.Value, opposite.Text = "", e.Before
	}
	for _, r := range w.servedRoutes(opposite) {
		if len(r.Calls) == 1 {
			return r.Calls[0], ""
		}
	}
	return undo, "no tool of " + e.Service + " is declared to take it back"
}
