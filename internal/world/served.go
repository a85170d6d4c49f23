package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"
)

// A call to the user's own server has the effects that are declared for its tool. Only the server accepts or rejects it.

// declare states the effects that the call has with a result, and returns the call that looks at each one's object, if any.
func (p *Plan) declare(result string) (looks []*looking) {
	s := &p.world.state
	server, _ := find(s.Servers, p.tool.Service)
	var args map[string]json.RawMessage
	switch {
	case len(p.args) > longestArguments:
		p.err = fmt.Errorf("the arguments are longer than %d bytes", longestArguments)
	case json.Unmarshal(p.args, &args) != nil || args == nil:
		p.err = errors.New("the arguments must be a JSON object")
	case repeatsAName(gjson.ParseBytes(p.args)):
		p.err = errors.New("the arguments have a name twice")
	}
	p.Effects = nil
	for _, d := range p.tool.Served.Effects {
		for _, f := range (filling{args: p.args, result: result}).spread(d.Object) {
			p.Effects, looks = append(p.Effects, d.effect(s, server, f)), append(looks, d.Look.prepare(s, server, f))
		}
	}
	return looks
}

// repeatsAName finds arguments that the server may read otherwise than the declarations do.
func repeatsAName(v gjson.Result) bool {
	if v.Type != gjson.JSON {
		return false
	}
	seen := map[string]bool{}
	for name, value := range v.ForEach {
		if v.IsObject() && seen[name.Str] || repeatsAName(value) {
			return true
		}
		seen[name.Str] = true
	}
	return false
}

// looking is a Look with its arguments filled in.
type looking struct {
	Call
	path string
}

func (l *Look) prepare(s *State, server Server, f filling) *looking {
	if l == nil {
		return nil
	}
	args := map[string]json.RawMessage{}
	if tool, ok := s.Lookup(server.Offered(l.Tool)); ok {
		for name, template := range l.Args {
			p, _ := tool.Param(name)
			args[name] = p.Encode([]string{f.fill(template)})
		}
	}
	return &looking{call(server.Offered(l.Tool), args), l.Path}
}

func (w *World) ask(server string, c Call) (Answer, *Breakdown) {
	if w.state.Link == nil {
		return Answer{}, &Breakdown{server, errors.New("is not connected")}
	}
	answer, err := w.state.Link(server, w.state.Earlier, c)
	if err != nil {
		return answer, &Breakdown{server, err}
	}
	return answer, nil
}

// sight is what a look found. An object that cannot be read does not exist.
type sight struct {
	exists  bool
	content string
}

func (p *Plan) look(looks []*looking) ([]sight, *Breakdown) {
	sights := make([]sight, len(looks))
	for i, l := range looks {
		if l == nil {
			continue
		}
		answer, broken := p.world.ask(p.tool.Service, l.Call)
		if broken != nil {
			return nil, broken
		}
		found := gjson.Get(answer.Result, cmp.Or(l.path, "text"))
		if l.path == "" && (!found.Exists() || len(gjson.Parse(answer.Result).Map()) > 1) {
			found = gjson.Parse(answer.Result)
		}
		sights[i] = sight{found.Exists(), found.String()}
	}
	return sights, nil
}

// doServed looks before and after the call. What a call changed counts even if the server then reports an error.
func (p *Plan) doServed() (string, error) {
	w, c := p.world, Call{p.tool.Name, p.args}
	before, broken := p.look(p.declare(""))
	var answer Answer
	if broken == nil {
		answer, broken = w.ask(p.tool.Service, c)
	}
	if broken != nil {
		p.stop()
		return "", broken
	}
	if !p.tool.ReadOnly {
		w.state.Earlier = append(slices.Clip(w.state.Earlier), c)
	}
	looks := p.declare(answer.Result)
	if answer.Error != "" {
		p.stop()
	}
	after, broken := p.look(looks)
	if broken != nil {
		return "", broken
	}
	// A result can add objects, which nobody could look at before.
	if len(before) != len(after) {
		before = make([]sight, len(after))
	}
	for i, l := range looks {
		if l != nil {
			p.Effects[i].saw(before[i], after[i])
		}
	}
	if answer.Error != "" {
		return "", errors.New(answer.Error)
	}
	return answer.Result, nil
}

func (p *Plan) stopServed() *Breakdown {
	looks := p.declare("")
	p.stop()
	sights, broken := p.look(looks)
	for i, seen := range sights {
		if looks[i] != nil {
			p.Effects[i].saw(seen, seen)
		}
	}
	return broken
}

func (e *Effect) saw(before, after sight) {
	e.Stopped = e.Stopped && before == after
	switch {
	case e.Kind == Destroy:
		e.Before, e.Stopped = before.content, e.Stopped || before.exists && before == after
	case e.renames():
	case e.Kind == Change && e.Field == fieldContent:
		e.Before, e.Text = before.content, choose(e.Stopped || !after.exists, e.Text, after.content)
	case e.Kind == Change:
		e.Before, e.Value = before.content, choose(e.Stopped || !after.exists, e.Value, after.content)
	case after.exists:
		e.Text = lines(e.Text, after.content)
	}
}

// Recall ends the plan of a call to the user's server from its record. The effects follow from the declarations again,
// but for what was seen by looking.
func (p *Plan) Recall(answer Answer, recorded []Effect) {
	looks := p.declare(answer.Result)
	if answer.Error != "" {
		p.stop()
	} else {
		p.world.tick()
	}
	for i, l := range looks[:min(len(looks), len(recorded))] {
		if e, was := &p.Effects[i], recorded[i]; l != nil {
			e.Before, e.Value, e.Text, e.Stopped = was.Before, was.Value, was.Text, was.Stopped
		}
	}
	p.Assume(p.Effects)
}
