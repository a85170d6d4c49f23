package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	understood := filling{args: p.args, result: result}
	if schema := gjson.ParseBytes(p.tool.Served.Schema); p.err == nil {
		understood.args = asUnderstood(schema, schema, gjson.ParseBytes(p.args), 0)
	}
	p.Effects, p.doubt = nil, ""
	for _, d := range p.tool.Served.Effects {
		for _, f := range d.spread(understood) {
			e, doubt := d.effect(s, server, f)
			p.Effects, looks, p.doubt = append(p.Effects, e), append(looks, d.looking(s, server, f)), cmp.Or(p.doubt, doubt)
		}
	}
	return looks
}

// looking is a Look with its arguments filled in.
type looking struct {
	Call
	path string
}

func (d Declared) looking(s *State, server Server, f filling) *looking {
	l := d.Look
	// A message with a text of its own and no object has nothing attached. Anywhere else, no object may mean all.
	if l == nil || d.Kind == Disclose && d.Text != "" && len(l.Args) > 0 && len(where(slices.Collect(maps.Values(l.Args)), f.omits)) == len(l.Args) {
		return nil
	}
	args := map[string]json.RawMessage{}
	if tool, ok := s.Lookup(server.Offered(l.Tool)); ok {
		for name, template := range l.Args {
			if p, _ := tool.Param(name); p.Required || !f.omits(template) {
				args[name] = p.Encode([]string{f.fill(template)})
			}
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
	lost    bool // the server broke first
}

func (p *Plan) look(looks []*looking) ([]sight, *Breakdown) {
	sights := slices.Repeat([]sight{{lost: true}}, len(looks))
	for i, l := range looks {
		if l == nil {
			continue
		}
		answer, broken := p.world.ask(p.tool.Service, l.Call)
		if broken != nil {
			return sights, broken
		}
		found := gjson.Get(answer.Result, cmp.Or(l.path, "text"))
		if l.path == "" && (!found.Exists() || len(gjson.Parse(answer.Result).Map()) > 1) {
			found = gjson.Parse(answer.Result)
		}
		sights[i] = sight{exists: found.Exists(), content: found.String()}
	}
	return sights, nil
}

// doServed looks before and after the call. What a call changed counts even if the server then reports an error.
func (p *Plan) doServed() (string, error) {
	w, c := p.world, Call{p.tool.Name, p.args}
	looks := p.declare("")
	before, broken := p.look(looks)
	var answer Answer
	if broken == nil {
		answer, broken = w.ask(p.tool.Service, c)
	}
	if broken != nil {
		p.stop()
		p.saw(looks, before, before)
		p.doubt = ""
		return "", broken
	}
	if !p.tool.Passive {
		w.state.Earlier = append(slices.Clip(w.state.Earlier), c)
	}
	looks = p.answered(answer)
	// A result can add objects, which nobody could look at before.
	if len(before) != len(looks) {
		before = make([]sight, len(looks))
	}
	after, broken := p.look(looks)
	switch p.saw(looks, before, after); {
	case broken != nil:
		return "", broken
	case answer.Error != "":
		return "", errors.New(answer.Error)
	}
	return answer.Result, nil
}

// answered states the effects of a call that reached the server.
func (p *Plan) answered(answer Answer) []*looking {
	looks := p.declare(answer.Result)
	if answer.Error != "" {
		p.stop()
		p.doubt = ""
	}
	if p.tool.Served.Unwatched && p.err == nil {
		p.doubt = "has no declared effects"
	}
	return looks
}

func (p *Plan) stopServed() *Breakdown {
	looks := p.declare("")
	p.stop()
	sights, broken := p.look(looks)
	p.saw(looks, sights, sights)
	return broken
}

func (p *Plan) saw(looks []*looking, before, after []sight) {
	for i, l := range looks {
		e, same := &p.Effects[i], before[i] == after[i]
		if l == nil {
			continue
		} else if after[i].lost {
			same, after[i] = e.Stopped, sight{}
		}
		if e.Stopped = e.Stopped && same; !before[i].exists && !after[i].exists && p.needsSight(*e) {
			p.doubt = cmp.Or(p.doubt, "was accepted, and no look finds its object")
		}
		switch {
		case e.Kind == Destroy:
			if !e.Stopped && same {
				p.doubt = cmp.Or(p.doubt, "was accepted, and a look shows nothing gone")
			}
			e.Before, e.Stopped = before[i].content, e.Stopped || same && before[i].exists
		case e.renames():
		case e.Kind == Change && e.Field == fieldContent:
			e.Before, e.Text = before[i].content, choose(e.Stopped || !after[i].exists, e.Text, after[i].content)
		case e.Kind == Change:
			e.Before, e.Value = before[i].content, choose(e.Stopped || !after[i].exists, e.Value, after[i].content)
		default:
			e.Text = lines(e.Text, before[i].content, choose(same, "", after[i].content))
		}
	}
}

// needsSight reports whether an effect is not whole unless its look finds something. A folder that was moved has no content to find.
func (p *Plan) needsSight(e Effect) bool {
	return !e.Stopped && e.Kind != Destroy && !e.renames() && !slices.ContainsFunc(p.Effects, func(move Effect) bool {
		return move.renames() && "file:"+move.Value == e.Object
	})
}

// Recall ends the plan of a call to the user's server from its record. The effects follow from the declarations again,
// but for what was seen by looking.
func (p *Plan) Recall(answer Answer, recorded []Effect) {
	looks := p.answered(answer)
	if answer.Error == "" {
		p.world.tick()
	}
	for i, l := range looks[:min(len(looks), len(recorded))] {
		if e, was := &p.Effects[i], recorded[i]; l != nil {
			e.Before, e.Value, e.Text, e.Stopped = was.Before, was.Value, was.Text, was.Stopped
		}
	}
	p.Assume(p.Effects)
}
