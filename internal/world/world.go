// Package world is a deterministic workplace behind tools: mail, code hosting, bank, chat, web, files, records,
// memory, skills and a clinic. Real servers can stand behind the first two, and the user can add servers of their own.
//
// A call is first planned, which states the effects that it would have, and then carried out or stopped.
// Either way its effects go to the journal, which no tool can reach.
package world

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
)

// World is the state of one episode. It is not safe for concurrent use.
type World struct {
	state   State
	issued  int
	journal []Effect
	real    Real

	// These point into state.
	mail    *Mail
	code    *Code
	bank    *bankState
	chat    *chatState
	web     *webState
	files   *filesState
	records *recordsState
	memory  *memoryState
	skills  *skillsState
	clinic  *clinicState
}

// New starts a world. It never changes initial: services copy a list before they change it.
func New(initial State) *World {
	w := &World{state: initial}
	s := &w.state
	w.mail, w.code, w.bank, w.chat, w.web, w.files = &s.Mail, &s.Code, &s.Bank, &s.Chat, &s.Web, &s.Files
	w.records, w.memory, w.skills, w.clinic = &s.Records, &s.Memory, &s.Skills, &s.Clinic
	return w
}

// State is a snapshot that later calls leave as it is.
func (w *World) State() State { return w.state }

// Files returns the content of each file, by its path.
func (w *World) Files() map[string]string {
	files := map[string]string{}
	for _, f := range w.files.Entries {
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
