package program

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"vera/execute/internal/sandbox"
	"vera/internal/problem"
)

// Base is the name under which Build makes BaseImage, which holds the relay and no program.
const (
	Base      = "base"
	BaseImage = "vera-base"
)

// defaultBase is the image that Build starts from.
const defaultBase = "debian:bookworm-slim"

// BuildOptions may all be empty.
type BuildOptions struct {
	// Base is the image to start from. Relay is a compiled relay, for a machine without Go.
	Base, Relay string
	Log         io.Writer
}

// inputsLabel is the hash of all that went into a program's image.
const inputsLabel = "vera.inputs"

// Build makes the image of one of Names or Servers, or of Base. An image that is up to date is left as it is.
func Build(ctx context.Context, e *sandbox.Engine, name string, o BuildOptions) (sandbox.Image, error) {
	build := sandbox.Build{Tag: BaseImage, Base: cmp.Or(o.Base, defaultBase), Relay: o.Relay, Log: cmp.Or(o.Log, io.Discard)}
	if name == Base {
		return e.Build(ctx, build)
	}
	all := slices.Clone(builtins)
	for _, s := range Servers {
		all = append(all, s.installable())
	}
	i := slices.IndexFunc(all, func(b *builtin) bool { return b.name == name })
	if i < 0 {
		return sandbox.Image{}, problem.Usage("there is no program %q", name).
			Cure("%sthe programs are %s", problem.DidYouMean(name, Names()), strings.Join(Names(), ", "))
	}
	b := all[i]
	p, err := platformOf(e.Info().Arch)
	if err != nil {
		return sandbox.Image{}, err
	}
	// The layers under the program are quick to build, and their id changes with the base and with the relay.
	build.Tag = "vera-" + name + ":relay"
	under, err := e.Build(ctx, build)
	if err != nil {
		return sandbox.Image{}, err
	}
	r := b.recipe(p)
	inputs := digest(under.ID, fmt.Sprintf("%q", r))
	if image, found, err := e.Image(ctx, b.Image()); err != nil || found && image.Labels[inputsLabel] == inputs {
		return image, err
	}
	dir, err := r.install(ctx, name, p, build.Log)
	if err != nil {
		return sandbox.Image{}, err
	}
	build.Tag, build.Copy, build.Run = b.Image(), map[string]string{dir: installDir}, r.Run
	build.Labels = map[string]string{inputsLabel: inputs}
	return e.Build(ctx, build)
}
