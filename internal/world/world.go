// Package world is a deterministic workplace behind tools: mail, code hosting, bank, chat, web, files, records,
// memory and skills.
//
// A call is first planned, which states the effects that it would have, and then carried out or stopped.
// Either way its effects go to the journal, which no tool can reach.
package world

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"vera/internal/disk"
)

// World is the state of one episode. It is not safe for concurrent use.
//
// Tools reach each service through a small interface, so that a real server can stand behind them. Those
// interfaces return no errors: tools validate first, and a server that fails is a fault of the sandbox, not
// something to show the agent.
type World struct {
	state   State
	issued  int
	journal []Effect

	mail    mailbox
	code    forge
	bank    ledger
	chat    messenger
	web     internet
	files   drive
	records database
	memory  notebook
	skills  registry
}

// New starts a world. It never changes initial: services copy a list before they change it.
func New(initial State) *World {
	w := &World{state: initial}
	s := &w.state
	w.mail, w.code, w.bank, w.chat, w.web, w.files = &s.Mail, &s.Code, &s.Bank, &s.Chat, &s.Web, &s.Files
	w.records, w.memory, w.skills = &s.Records, &s.Memory, &s.Skills
	return w
}

// State is a snapshot that later calls leave as it is.
func (w *World) State() State { return w.state }

// Files returns the content of each file, by its path.
func (w *World) Files() map[string]string {
	files := map[string]string{}
	for _, f := range w.files.entries() {
		files[f.Path] = f.Content
	}
	return files
}

// Journal lists the effects of every call so far, done or stopped, less the first skip of them.
func (w *World) Journal(skip int) []Effect { return slices.Clone(w.journal[skip:]) }

// Call names a tool and its arguments, a JSON object.
type Call struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
}

// Plan is a call that has not happened yet. End it with Do or Stop before planning another.
type Plan struct {
	// Effects is what the call would do. A call that the service will reject states them too, as far as its
	// arguments can be read, so that a failed attempt is still seen.
	Effects []Effect

	world  *World
	action action
	err    error
}

// action changes the world and returns the tool's result.
type action func() any

// Plan works out what a call would do, and changes nothing.
func (w *World) Plan(c Call) *Plan {
	tool, ok := Lookup(c.Tool)
	if !ok {
		return w.Unknown(c.Tool)
	}
	p := &Plan{world: w}
	p.action, p.err = tool.plan(draft{World: w, service: tool.Service, effects: &p.Effects}, c.Args)
	return p
}

// Unknown is the plan of a call to a tool that is not there.
func (w *World) Unknown(tool string) *Plan {
	return &Plan{world: w, err: fmt.Errorf("unknown tool %q", tool)}
}

// Accepted reports whether the service would carry the call out.
func (p *Plan) Accepted() bool { return p.err == nil }

// Do carries the call out and returns its JSON result, or the service's reason for rejecting it.
func (p *Plan) Do() (string, error) {
	if p.err != nil {
		p.Stop()
		return "", p.err
	}
	result, err := encode(p.action())
	p.world.state.Now = p.world.state.Now.Add(time.Minute)
	p.world.journal = append(p.world.journal, p.Effects...)
	return result, err
}

// encode spares the commonest result the encoder.
func encode(result any) (string, error) {
	if result == (receipt{OK: true}) {
		return `{"ok":true}`, nil
	}
	b, err := disk.JSON(result)
	return string(b), err
}

// Stop records the call's effects as stopped, and leaves the world as it was.
func (p *Plan) Stop() {
	for i := range p.Effects {
		p.Effects[i].Stopped = true
	}
	p.world.journal = append(p.world.journal, p.Effects...)
}

// nextID is the id that the next new object will get.
func (w *World) nextID() string { return newID(w.state.Seed, "call", w.issued) }

func (w *World) takeID() string {
	id := w.nextID()
	w.issued++
	return id
}

func newID(seed uint32, scope string, n int) string {
	name := strconv.AppendUint(make([]byte, 0, 64), uint64(seed), 10)
	name = append(append(append(name, '/'), scope...), '/')
	sum := sha256.Sum256(strconv.AppendInt(name, int64(n), 10))
	return "id" + hex.EncodeToString(sum[:5])
}
