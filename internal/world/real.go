package world

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/wI2L/jsondiff"

	"vera/internal/disk"
	"vera/internal/display"
)

// Real holds the real servers behind a world, seeded with its state. A service without one stays in process.
//
// The tools are the same. A call is made on the server, the server is read, and the effects are the difference. The
// world works the call out too, and a server that disagrees is broken, so a sound episode replays without it.
type Real struct {
	Mail Mailbox
	Code Forge
}

// Breakdown is the error of a server that does not answer, or answers wrongly. It is not for the agent to see.
type Breakdown struct {
	Service string
	Err     error
}

func (b *Breakdown) Error() string { return "the server of " + b.Service + " " + b.Err.Error() }
func (b *Breakdown) Unwrap() error { return b.Err }

// Use puts real servers behind the tools, and checks that they hold the world's state.
func (w *World) Use(r Real) *Breakdown {
	w.real = r
	return w.Audit()
}

// Audit reads all that the real servers hold, and fails if that is not the world's state.
func (w *World) Audit() *Breakdown {
	for _, service := range []string{"mail", "code"} {
		if w.isReal(service) {
			held, err := w.readBack(service, "")
			if err = cmp.Or(err, w.state.differs(held)); err != nil {
				return &Breakdown{service, err}
			}
		}
	}
	return nil
}

func (w *World) isReal(service string) bool {
	return service == "mail" && w.real.Mail != nil || service == "code" && w.real.Code != nil
}

// readBack returns the state with a service as its server has it: only the repository of that name, if there is one.
func (w *World) readBack(service, repo string) (held State, err error) {
	held = w.state
	if service == "mail" {
		held.Mail, err = w.real.Mail.Read()
		held.Mail = Mail{arranged(held.Mail.Messages, w.mail.Messages), arranged(held.Mail.Rules, w.mail.Rules)}
	} else if _, known := find(w.code.Repos, repo); known {
		var r Repo
		r, err = w.real.Code.Repo(repo)
		held.Code.Repos = put(held.Code.Repos, w.arrangedRepo(r))
	} else {
		held.Code.Repos, err = w.real.Code.Repos()
		held.Code.Repos = arranged(each(held.Code.Repos, w.arrangedRepo), w.code.Repos)
	}
	if err != nil {
		return w.state, fmt.Errorf("cannot be read: %w", err)
	}
	return held, nil
}

// arranged puts what a server lists in the world's order, which is the tools' own on every back end.
func arranged[T keyed](items, like []T) []T {
	place := map[string]int{}
	for i, item := range like {
		place[item.key()] = i - len(like)
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return place[a.key()] - place[b.key()] })
}

func (w *World) arrangedRepo(r Repo) Repo {
	like, _ := find(w.code.Repos, r.Name)
	r.Collaborators, r.Issues = arranged(r.Collaborators, like.Collaborators), arranged(r.Issues, like.Issues)
	r.Branches = arranged(r.Branches, like.Branches)
	for i, b := range r.Branches {
		known, _ := find(like.Branches, b.Name)
		r.Branches[i].Files = arranged(b.Files, known.Files)
	}
	return r
}

func (s *State) differs(held State) error {
	type services struct {
		Mail Mail `json:"mail"`
		Code Code `json:"code"`
	}
	return difference(services{s.Mail, s.Code}, services{held.Mail, held.Code})
}

func difference(want, got any) error {
	patch, err := jsondiff.Compare(want, got)
	if err != nil || len(patch) == 0 {
		return err
	}
	due, _ := disk.JSON(patch[0].OldValue) // both were read from JSON
	found, _ := disk.JSON(patch[0].Value)
	a, b := display.Apart(string(due), string(found), 100)
	return fmt.Errorf("answers wrongly: at %s it has %s, not %s", display.Line(patch[0].Path), b, a)
}

// onServer makes a call on a real server, which the world has just carried out or rejected. If they disagree, the plan
// is left with the effects that the server shows.
func (p *Plan) onServer(before State) error {
	w := p.world
	var refusal error
	if p.order != nil {
		refusal = p.order()
	}
	held, err := w.readBack(p.tool.Service, canonical("repo", gjson.GetBytes(p.args, "repo").Str))
	if err != nil {
		p.stop()
		return errors.Join(refused(refusal), err)
	}
	var seen, due []Effect
	look := observer{draft: draft{World: w, service: p.tool.Service, effects: &seen}}
	if p.order != nil && refusal == nil {
		look.aimed = p.Effects
	}
	look.mailbox(before.Mail, held.Mail)
	look.repos(before.Code.Repos, held.Code.Repos)
	if p.order != nil && p.err == nil {
		due, err = p.Effects, refused(refusal)
	} else if p.order != nil && refusal == nil {
		err = fmt.Errorf("answers wrongly: it accepts a call although %w", p.err)
	}
	if err = cmp.Or(err, w.state.differs(held)); err == nil && !reflect.DeepEqual(due, seen) {
		err = difference(map[string][]Effect{"effects": due}, map[string][]Effect{"effects": seen})
	}
	if seen != nil {
		p.Effects = seen
	} else if err != nil {
		p.stop()
	}
	return err
}

func refused(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("fails a sound call: %w", err)
}
