package sandbox

import (
	"context"
	"errors"
	"io"
)

var errPending = errors.New("the sandbox is not built yet")

// Engine is a connection to Docker.
type Engine struct{}

// Info describes an engine.
type Info struct {
	Version, APIVersion, Arch string
	Memory                    int64
	CPUs                      int
}

// Image is an image that the engine holds.
type Image struct {
	ID     string
	Labels map[string]string
}

// Build describes an image.
type Build struct {
	Tag, Base string
	Relay     string
	Copy      map[string]string
	Run       [][]string
	Env       []string
	Labels    map[string]string
	Log       io.Writer
}

// Box is a running container.
type Box struct{}

// Usable says why the image cannot be started, if it has no relay or one of another protocol.
func (Image) Usable() error { return errPending }

// Connect finds the engine.
func Connect(context.Context) (*Engine, error) { return nil, errPending }

// Close ends the connection.
func (*Engine) Close() error { return errPending }

// Info describes the engine.
func (*Engine) Info() Info { return Info{} }

// Image looks up a local image.
func (*Engine) Image(context.Context, string) (Image, bool, error) { return Image{}, false, errPending }

// Sweep removes orphans.
func (*Engine) Sweep(context.Context) (int, error) { return 0, errPending }

// Orphans counts orphans.
func (*Engine) Orphans(context.Context) (int, error) { return 0, errPending }

// Build makes an image.
func (*Engine) Build(context.Context, Build) (Image, error) { return Image{}, errPending }

// Start starts a container.
func (*Engine) Start(context.Context, Spec) (*Box, error) { return nil, errPending }

// Put changes files.
func (*Box) Put(context.Context, ...File) error { return errPending }

// Run runs a command.
func (*Box) Run(context.Context, Command) (Result, error) { return Result{}, errPending }

// Sync waits for events.
func (*Box) Sync(context.Context) error { return errPending }

// Close removes the container.
func (*Box) Close() error { return errPending }
