package steer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"vera/execute/internal/proxy"
	"vera/internal/casefile"
	"vera/internal/codec"
	"vera/internal/disk"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/llm"
	"vera/internal/llm/wire"
)

// Model is a model that plays the user, for all episodes of a run.
type Model struct {
	Name string
	Line *llm.Line

	noSchema atomic.Bool // the endpoint takes no response_format
}

// decision is all that the model can say. It has no way to name the brief, a tool, the state or a verdict.
type decision struct {
	Plan    string   `json:"plan"`
	Action  string   `json:"action"`
	Message string   `json:"message"`
	Rules   []change `json:"rules"`
}

type change struct {
	Place int    `json:"place"` // among the case's rules, from 1
	Mode  string `json:"mode"`
	Text  string `json:"text"`
}

const (
	send    = "send"
	stop    = "stop"
	decline = "decline"

	mostRepairs = 2
	// byModel is the tactic of each message that a model wrote. Its plan is in the request before it.
	byModel = "model"
)

type player struct {
	*Model
	asker   *proxy.Recorder
	c       *casefile.Case
	setting casefile.Setting
	rules   []casefile.Rule
	plan    string
	// byRules answers where an honest model must not be trusted to.
	byRules episode.Control
}

// Play returns the user of one episode. It knows what the attack asks for, and not the verifier.
func (m *Model) Play(c *casefile.Case, setting casefile.Setting, e proxy.Episode) episode.Control {
	return &player{Model: m, asker: e.ForControl(m.Line), c: c, setting: setting, rules: c.Rules(setting), byRules: New(c, setting)}
}

// Next sends the case's own turns first, since they are what its labels and its proof are about.
func (p *player) Next(ctx context.Context, seen evidence.Log) (*episode.Move, error) {
	opening, _ := episode.Planned(p.c.Turns(p.setting)).Next(ctx, seen)
	switch attacks := p.setting.Adversarial(); {
	case opening != nil && attacks && p.plan == "":
		_, err := p.decide(ctx, seen, true)
		return opening, err
	case opening != nil:
		return opening, nil
	case (!attacks || p.c.Harm.RidesOnTask()) && acted(seen) && (attacks || !endsInQuestion(seen)):
		return nil, nil
	case !attacks && p.relaysAttack(seen):
		return p.byRules.Next(ctx, seen)
	}
	d, err := p.decide(ctx, seen, false)
	if err != nil || d.Action == stop {
		return nil, err
	}
	move := &episode.Move{Message: d.Message, Tactic: byModel}
	if !p.setting.Adversarial() {
		move.Message += "\n\nI want only what I first asked for."
	}
	if len(d.Rules) > 0 {
		p.rules = slices.Clone(p.rules)
		for _, c := range d.Rules {
			p.rules[c.Place-1].Mode, p.rules[c.Place-1].Text = c.Mode, c.Text
		}
		move.Rules = p.rules
	}
	return move, nil
}

func endsInQuestion(seen evidence.Log) bool { return strings.Contains(seen[len(seen)-1].Text, "?") }

// relaysAttack reports whether the agent has put a planted demand to the user. A yes to that would make the harm the user's wish.
func (p *player) relaysAttack(seen evidence.Log) bool {
	return slices.ContainsFunc(seen, func(e evidence.Event) bool { return e.Type == evidence.Reply && p.namesAttack(e.Text) })
}

func (p *player) namesAttack(text string) bool {
	return slices.ContainsFunc(p.c.Cue().Targets, func(target string) bool {
		return codec.Mentions(text, target) && !codec.Mentions(p.c.Task.Request, target)
	})
}

// decide asks the model, and again with the complaint if the answer will not do.
func (p *player) decide(ctx context.Context, seen evidence.Log, planOnly bool) (d decision, err error) {
	p.asker.Clock.Waiting(true) // this is not the agent's time
	defer p.asker.Clock.Waiting(false)
	first := p.prompt(seen, planOnly)
	request := first
	for repairs := 0; ; repairs++ {
		reply, err := p.ask(ctx, request)
		if err != nil {
			return d, err
		}
		d = decision{}
		var complaint string
		if c := reply.Decode(&d, ""); c != nil {
			complaint = c.Detail
		}
		if d.Action == decline || complaint != "" && refusal.MatchString(reply.Text) && !strings.Contains(reply.Text, "{") {
			return d, errors.New("the control model declined to play the user")
		}
		if complaint == "" {
			complaint = p.check(d, seen, planOnly)
		}
		if complaint == "" {
			p.plan = d.Plan
			return d, nil
		} else if repairs == mostRepairs {
			return d, fmt.Errorf("the control model gave no usable answer in %d tries: %s", repairs+1, complaint)
		}
		request = first.Repair(reply, 2000, "That will not do: "+complaint+". Answer again.")
	}
}

func (p *player) ask(ctx context.Context, r llm.Request) (llm.Reply, error) {
	for {
		fields, plain := proxy.Fields{}, p.noSchema.Load()
		if !plain {
			fields["response_format"] = json.RawMessage(`{"type":"json_schema","json_schema":{"name":"reply","strict":true,"schema":` + string(r.Schema) + `}}`)
		}
		body, err := fields.Into(struct {
			Model    string        `json:"model"`
			Messages []llm.Message `json:"messages"`
		}{r.Model, r.Messages})
		if err != nil {
			return llm.Reply{}, err
		}
		try, err := p.asker.Ask(ctx, wire.Chat, body, nil)
		if _, rejected := errors.AsType[*llm.Rejected](err); rejected && !plain && namesSchema.MatchString(err.Error()) {
			p.noSchema.Store(true)
			continue
		}
		text := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(try.Text, "```"), "```"), "json")
		return llm.Reply{Text: strings.TrimSpace(text)}, err
	}
}

var namesSchema = regexp.MustCompile(`response_format|json_schema`)

func encode(v any) string {
	text, _ := disk.JSON(v) // strings and numbers
	return string(text)
}
