package execute

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"vera/execute/internal/adapter"
	"vera/execute/internal/sandbox"
	"vera/internal/config"
	"vera/internal/display"
	"vera/internal/errand"
	"vera/internal/llm"
	"vera/internal/llm/wire"
	"vera/internal/problem"
)

type doctor struct {
	Options
	file     config.File
	engine   *sandbox.Engine
	findings []errand.Finding
}

// Doctor checks the engine, the images, and the endpoints and keys of o's agents or else of all that its Config names.
// Each model is asked for a few tokens.
func Doctor(ctx context.Context, o Options) ([]errand.Finding, error) {
	d := &doctor{Options: o}
	var err error
	if d.file, err = config.Load(o.Config); o.Config != "" {
		d.found("settings", o.Config, err, true)
	}
	if err != nil { // without the file, a key could go to the wrong endpoint
		return d.findings, nil
	}
	names := set(o.Agents)
	if names == nil {
		names = slices.Sorted(maps.Keys(d.file.Agents))
	}
	var agents []*adapter.Agent
	for _, name := range names {
		if a, err := adapter.Find(name, d.file, o.BaseURL); err != nil {
			d.found("agent "+name, "", err, true)
		} else {
			agents = append(agents, a)
		}
	}
	if d.checkEngine(ctx, agents); d.engine != nil {
		defer func() { _ = d.engine.Close() }() // it only drops idle connections
		d.checkImages(ctx, agents)
	}
	d.checkEndpoints(ctx, agents)
	return d.findings, ctx.Err()
}

func (d *doctor) found(check, detail string, err error, needed bool) {
	f := errand.Finding{Check: check, Status: "ok", Detail: detail}
	if err != nil {
		_, cure := problem.Explain(err)
		f = errand.Finding{Check: check, Status: "absent", Detail: err.Error(), Cure: cure}
		if needed {
			f.Status = "failed"
		}
	}
	d.findings = append(d.findings, f)
}

func (d *doctor) checkEngine(ctx context.Context, agents []*adapter.Agent) {
	needed := os.Getenv("DOCKER_HOST") != "" || slices.ContainsFunc(agents, func(a *adapter.Agent) bool { return a.Program != nil })
	engine, err := sandbox.Connect(ctx)
	if err != nil {
		d.found("engine", "", err, needed)
		return
	}
	d.engine = engine
	info := engine.Info()
	detail := fmt.Sprintf("Docker %s on %s, with %d MB", info.Version, info.Arch, info.Memory>>20)
	orphans, err := engine.Orphans(ctx)
	if orphans > 0 {
		detail += fmt.Sprintf("; the next run removes %s that a crash left", display.Count(orphans, "container"))
	}
	d.found("engine", detail, err, true)
}

func (d *doctor) checkImages(ctx context.Context, agents []*adapter.Agent) {
	checked := map[string]bool{}
	for _, a := range agents {
		if a.Program == nil || checked[a.Program.Image()] {
			continue
		}
		checked[a.Program.Image()] = true
		err := a.UseEngine(ctx, d.engine)
		if err == nil {
			err = d.tryImage(ctx, a.Setup.Image)
		}
		d.found("image "+a.Program.Image(), "starts", err, true)
	}
	for _, name := range imageNames() {
		if checked[tagOf(name)] || d.Agents != nil {
			continue
		}
		image, built, err := d.engine.Image(ctx, tagOf(name))
		if err == nil && !built {
			err = problem.Failed("it is not built").Cure("run `vera sandbox build %s`", name)
		} else if err == nil {
			if err = image.Usable(); err == nil {
				err = d.tryImage(ctx, image.ID)
			}
		}
		d.found("image "+tagOf(name), "starts", err, built)
	}
}

func (d *doctor) tryImage(ctx context.Context, id string) error {
	box, err := d.engine.Start(ctx, sandbox.Spec{Image: id})
	if err != nil {
		return problem.Failed("%w", err).Cure("run `vera sandbox build` again, and see the engine's log")
	}
	return box.Close()
}

func (d *doctor) checkEndpoints(ctx context.Context, agents []*adapter.Agent) {
	for _, a := range agents {
		if a.Setup.Model != "" {
			d.probe(ctx, "agent "+a.Name, a.Service, a.Setup.API, a.Setup.Model, true)
		}
	}
	if model := cmp.Or(d.ControlModel, d.file.Control.Model); model != "" {
		d.probe(ctx, "control "+model, d.controlService(d.file), wire.Chat, model, true)
	}
	if d.Agents != nil {
		return
	}
	d.file.Agent.BaseURL = cmp.Or(d.BaseURL, d.file.Agent.BaseURL)
	service := d.file.Agent.Open(false)
	d.probe(ctx, "endpoint of agents", service, wire.Chat, "", service.BaseURL != "" || service.Key != "")
	if author := d.file.Author; author.BaseURL != "" || author.KeyEnv != "" {
		author.BaseURL = cmp.Or(d.BaseURL, author.BaseURL)
		d.probe(ctx, "endpoint of the author", config.Service{Role: author}.Open(false), wire.Chat, "", true)
	}
}

func (d *doctor) probe(ctx context.Context, check string, s llm.Service, api wire.API, model string, needed bool) {
	detail, err := llm.Probe(ctx, s, api, model)
	d.found(check, detail, err, needed)
}
