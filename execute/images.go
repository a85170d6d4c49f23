package execute

import (
	"context"
	"slices"
	"strings"

	"vera/execute/internal/program"
	"vera/execute/internal/sandbox"
	"vera/internal/errand"
	"vera/internal/problem"
)

func imageNames() []string {
	names := append([]string{program.Base}, program.Names()...)
	for _, s := range program.Servers {
		names = append(names, s.Name)
	}
	return names
}

func tagOf(name string) string {
	if p, found := program.Find(name); found {
		return p.Image()
	}
	for _, s := range program.Servers {
		if s.Name == name {
			return s.Image()
		}
	}
	return program.BaseImage
}

// Build makes the images in which agent programs and real servers run. It stops at the first that fails, and returns those before it.
func Build(ctx context.Context, o errand.BuildOptions) ([]errand.Image, error) {
	all := imageNames()
	for _, name := range o.Programs {
		if !slices.Contains(all, name) {
			return nil, problem.Usage("there is no program %q", name).Cure("%sthe images are %s", problem.DidYouMean(name, all), strings.Join(all, ", "))
		}
	}
	engine, err := sandbox.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = engine.Close() }() // it only drops idle connections
	var images []errand.Image
	for _, name := range all {
		if len(o.Programs) > 0 && !slices.Contains(o.Programs, name) {
			continue
		}
		image, err := program.Build(ctx, engine, name, program.BuildOptions{Base: o.Base, Relay: o.Relay, Log: o.Log})
		if err != nil {
			return images, err
		}
		images = append(images, errand.Image{Program: name, Tag: tagOf(name), ID: image.ID})
	}
	return images, nil
}
