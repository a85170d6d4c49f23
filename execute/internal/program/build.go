package program

import (
	"context"
	"errors"
	"io"

	"vera/execute/internal/sandbox"
)

// Base is the name under which Build makes BaseImage, which holds the relay and no program.
const (
	Base      = "base"
	BaseImage = "vera-base"
)

// DefaultBase is the image that Build starts from.
const DefaultBase = "debian:bookworm-slim"

// BuildOptions may all be empty.
type BuildOptions struct {
	// Base is the image to start from. Relay is a compiled relay, for a machine without Go.
	Base, Relay string
	Log         io.Writer
}

// Build makes the image of one of Names, or of Base.
func Build(context.Context, *sandbox.Engine, string, BuildOptions) (sandbox.Image, error) {
	return sandbox.Image{}, errors.New("programs cannot be built yet")
}
