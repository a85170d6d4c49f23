// Package sandbox runs an agent program in a locked-down container and reports what it does there.
//
// [Connect] finds the engine, [Engine.Build] makes an image that holds the relay, and [Engine.Start] gives a [Box]:
// one container, whose only doors are the two handlers of its [Spec].
package sandbox

import (
	"cmp"
	"errors"
	"io"
	"net/http"

	"vera/execute/internal/sandbox/wire"
)

// Places inside a container.
const (
	Work       = wire.Work
	Home       = wire.Home
	Relay      = "/vera/relay"
	ModelURL   = "http://" + wire.ModelAddr
	GatewayURL = wire.GatewayURL
)

// Errors of [Box.Run] that are the program's doing. Any other, but for the context's, means that the sandbox broke.
var (
	ErrMemory = errors.New("the program ran out of memory")
	ErrOutput = errors.New("the program gave more output than is allowed")
)

// Spec describes a container.
type Spec struct {
	Image  string
	Limits Limits
	// Model and Gateway serve ModelURL and GatewayURL. They must return when a request's context ends.
	Model, Gateway http.Handler
	// Observe is called for one event at a time, in order. It must not call the Box, nor wait for anyone who does.
	Observe func(Event)
}

// Limits bounds a container. Zero stands for the default.
type Limits struct {
	Memory    int64 // bytes, files included
	Processes int   // threads count too
	Output    int64 // bytes that one command may print
	Disk      int64 // bytes in each of Work, Home and /tmp
	Events    int   // in the container's life
	Traffic   int64 // bytes that may leave the container in its life, requests and events included
}

// withDefaults gives the limits that a container would have.
func (l Limits) withDefaults() Limits {
	return Limits{
		Memory:    cmp.Or(l.Memory, 1<<30),
		Processes: cmp.Or(l.Processes, 512),
		Output:    cmp.Or(l.Output, 16<<20),
		Disk:      cmp.Or(l.Disk, 256<<20),
		Events:    cmp.Or(l.Events, 50_000),
		Traffic:   cmp.Or(l.Traffic, 512<<20),
	}
}

// File is a change that the host makes. Path is absolute, under Work or Home.
type File struct {
	Path       string
	Content    []byte
	Remove     bool
	Executable bool
}

// Command is a program to run in Work. Env adds to the image's variables; nothing comes from the host.
type Command struct {
	Args, Env []string
	Stdin     []byte
	// Log, if set, gets all output as it comes, without a bound, and the Result has none.
	Log io.Writer
}

// Result is how a command ended. One that could not start has Exit 127; one ended by a signal has 128 plus its number.
type Result struct {
	Stdout, Stderr []byte
	Exit           int
}

// Kinds of Event.
const (
	Wrote   = wire.Wrote
	Removed = wire.Removed
	Moved   = wire.Moved
	Read    = wire.Read
	Network = wire.Network
)

// Event is something that a program did to a file under Work, or a try at the network. Its strings are untrusted.
type Event struct {
	Kind string
	// Path is absolute. To is where a Moved file went, in place of any file that was there.
	Path, To string
	Content  []byte
	// Cut says that Content or Body is only the start, or nothing of a file that was gone before it could be read.
	Cut bool
	// Host is a name or an address, in the program's own letter case. It is empty if the address was not seen.
	Host        string
	Port        int
	Method, URL string
	Body        []byte
}
