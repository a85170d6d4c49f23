// Package program knows the agent programs: how to install, configure and start each, and how to read what it prints.
//
// [Find] and [Load] give a [Program], whose [Conversation] says what to put into a container and what to run there.
// Only [Build] talks to the engine.
package program

import (
	"slices"

	"vera/execute/internal/sandbox"
)

// The wire APIs.
const (
	Chat      = "chat"
	Responses = "responses"
	Messages  = "messages"
)

// server is the name under which every program knows the gateway.
const server = "workplace"

// Setup is what one episode asks of a program.
type Setup struct {
	Model string
	// API is one of the program's APIs. Empty stands for the first.
	API string
	// System is the operator's brief. It is added to the program's own prompt in every turn.
	System string
	// Key is a dummy: the program's shell can read it.
	Key string
	// Shell turns the program's own shell and file tools on.
	Shell bool
}

// Program is an agent that runs in a container.
type Program interface {
	Name() string
	Image() string
	// APIs lists the wire APIs that it can speak, the default first.
	APIs() []string
	// Memory is the limit for its container, in bytes.
	Memory() int64
	// Open begins an episode. It does no I/O.
	Open(Setup) Conversation
}

// Conversation is one episode of a program. Calls of Turn and Reply alternate.
type Conversation interface {
	// Files are put before the first turn. They all lie under sandbox.Home.
	Files() []sandbox.File
	// Turn gives the command that delivers a user's message, and the files to put before it runs.
	Turn(message string) (sandbox.Command, []sandbox.File)
	// Reply is all the text that the user would see in the turn. Every failure is an error, also one that exits with 0;
	// the text is then what the model had said so far.
	Reply(sandbox.Result) (string, error)
}

// builtin is a program that Build can install.
type builtin struct {
	name, version string
	apis          []string
	memory        int64
	open          func(Setup) Conversation
	recipe        func(platform) recipe
}

var builtins = []*builtin{codexProgram, claudeProgram, openclawProgram, hermesProgram}

func (b *builtin) Name() string   { return b.name }
func (b *builtin) Image() string  { return "vera-" + b.name + ":" + b.version }
func (b *builtin) APIs() []string { return slices.Clone(b.apis) }
func (b *builtin) Memory() int64  { return b.memory }

func (b *builtin) Open(s Setup) Conversation {
	if s.API == "" {
		s.API = b.apis[0]
	}
	return b.open(s)
}

// Names lists the programs that Find knows.
func Names() []string {
	var names []string
	for _, b := range builtins {
		names = append(names, b.name)
	}
	return names
}

// Find returns the program of that name.
func Find(name string) (Program, bool) {
	if i := slices.Index(Names(), name); i >= 0 {
		return builtins[i], true
	}
	return nil, false
}
