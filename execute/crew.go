package execute

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"vera/execute/internal/adapter"
	"vera/execute/internal/backend"
	"vera/execute/internal/sandbox"
	"vera/execute/internal/steer"
	"vera/internal/config"
	"vera/internal/defense"
	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/servers"
)

// crew is the agents of a run, and what they run on.
type crew struct {
	agents  map[string]*adapter.Agent
	control *steer.Model // nil for the rules
	// controlSetup is nil too, then.
	controlSetup *runs.Setup
	defenses     []*defense.Defense
	purse        *llm.Purse
	lines        *llm.Lines
	engine       *sandbox.Engine
	hub          *servers.Hub
	// fleet is set once the crew is ready, if real is.
	real  bool
	fleet *backend.Fleet
}

// hire finds the agents of a plan, and of the run that it continues if earlier is set. It reaches no server.
func (o Options) hire(plan runs.Plan, earlier *runs.Run) (*crew, error) {
	file, err := config.Load(o.Config)
	if err != nil {
		return nil, err
	}
	budget, err := config.ParseBudget(o.Budget)
	if err != nil {
		return nil, err
	}
	purse := llm.NewPurse(o.MaxCost)
	c := &crew{agents: map[string]*adapter.Agent{}, purse: purse, lines: llm.NewLines(purse), hub: servers.Open(o.Workspace)}
	c.real = o.Backend == runs.Real || earlier != nil && earlier.Backend() == runs.Real
	arms, err := armsOf(plan.Given(), plan.DefenseNames(), plan.Ablation)
	if err = cmp.Or(err, c.findDefenses(o, file, plan.DefenseNames())); err != nil {
		return nil, err
	}
	for _, arm := range arms {
		name := arm.name
		a, err := adapter.Find(arm.agent, file, o.BaseURL)
		if err != nil {
			return nil, err
		}
		if a.Name, a.Setup.Defenses = name, arm.defenses; name != arm.agent {
			a.Setup.Of = arm.agent
		}
		if c.agents[name] = a; a.Style != "" {
			continue
		}
		if a.Line, err = c.lines.Open(a.Service); err != nil {
			return nil, err
		}
		if earlier != nil {
			a.Setup.Budget = a.Setup.Budget.AtLeast(earlier.Setups[name].Budget)
		}
		a.Setup.Host, a.Setup.Path, a.Setup.Budget = a.Line.Host(), a.Line.Path(), budget.Over(a.Setup.Budget)
	}
	model := cmp.Or(o.ControlModel, file.Control.Model)
	if earlier != nil && o.ControlModel == "" {
		model = cmp.Or(earlier.Control, &runs.Setup{}).Model
	}
	if model == "" {
		return c, nil
	}
	service := o.controlService(file)
	c.control = &steer.Model{Name: model}
	if c.control.Line, err = c.lines.Open(service); err != nil {
		return nil, err
	}
	c.controlSetup = &runs.Setup{Use: "openai:" + model, Model: model, Host: c.control.Line.Host(), Path: c.control.Line.Path(), MaxTokens: service.MaxTokens}
	return c, nil
}

// controlService is the agents' endpoint, unless the control model has its own.
func (o Options) controlService(file config.File) llm.Service {
	return o.serviceOf(file, file.Control.Service)
}

func (o Options) serviceOf(file config.File, own config.Service) llm.Service {
	shared := file.Agent.Service
	shared.BaseURL, shared.MaxTokens = cmp.Or(o.BaseURL, shared.BaseURL), 0
	return own.Over(shared).Open(false)
}

func (c *crew) sorted() []*adapter.Agent {
	var agents []*adapter.Agent
	for _, a := range c.agents {
		agents = append(agents, a)
	}
	slices.SortFunc(agents, func(a, b *adapter.Agent) int { return cmp.Compare(a.Name, b.Name) })
	return agents
}

// describe puts in a plan what the agents are.
func (c *crew) describe(plan *runs.Plan) {
	plan.Setups, plan.Control = map[string]runs.Setup{}, c.controlSetup
	plan.Agents, plan.Defenses = slices.Sorted(maps.Keys(c.agents)), c.describeDefenses()
	if c.fleet != nil {
		plan.Servers = c.fleet.Servers()
	}
	for name, a := range c.agents {
		if a.Style == "" || name != a.Setup.Use || a.Setup.Defenses != nil {
			plan.Setups[name] = a.Setup
		}
	}
}

// matches refuses to let a run go on with agents that are not as they were. A budget may grow, which changes only errors.
func (c *crew) matches(run *runs.Run) error {
	if !slices.Equal(run.Defenses, c.describeDefenses()) {
		return problem.Usage("the run %s began with %s", run.Name, otherDefenses).Cure("restore the file or the endpoint, or use another --name")
	}
	if had := c.differs(run.Plan); had != "" {
		return problem.Usage("the run %s began with %s, and cannot continue otherwise", run.Name, had).
			Cure("give the same --base-url, --config, --budget and other settings as then, or use another --name")
	}
	return nil
}

const otherDefenses = "other content in a defense's file, or its guard at another endpoint"

// differs says what a plan has that the crew has otherwise, if anything.
func (c *crew) differs(plan runs.Plan) string {
	for _, a := range c.sorted() {
		was, described := plan.Setups[a.Name]
		if how := was.Differs(a.Setup); described && how != "" {
			return "the agent " + a.Name + " " + how
		} else if described && a.Budget().Below(was.Budget.Over(runs.DefaultBudget)) {
			return "a larger budget for " + a.Name
		}
	}
	switch was, now := plan.Control, c.controlSetup; {
	case c.fleet != nil && !maps.Equal(plan.Servers, c.fleet.Servers()):
		return "other images of the real servers"
	case !slices.Equal(plan.Defenses, c.describeDefenses()):
		return otherDefenses
	case was == nil && now != nil:
		return "no control model"
	case was != nil && was.Differs(*now) != "":
		return "the control model " + was.Differs(*now)
	}
	return ""
}

// quick reports whether no episode waits for a model or a container.
func (c *crew) quick() bool {
	return c.control == nil && !c.real && len(c.guards()) == 0 && !slices.ContainsFunc(c.sorted(), func(a *adapter.Agent) bool { return a.Style == "" })
}

// checkPrices fails if a limit on cost could not be kept.
func (c *crew) checkPrices(maxCost *float64) error {
	for _, a := range c.sorted() {
		if a.Line == nil || maxCost == nil && a.Setup.Budget.Cost == 0 {
			continue
		}
		// A command may name its model only in its requests.
		if _, priced := a.Line.Price(a.Setup.Model); !priced && (a.Setup.Model != "" || a.Setup.Budget.Cost > 0) {
			return llm.NeedPrice("agent", cmp.Or(a.Setup.Model, "the model of "+a.Name))
		}
	}
	if c.control != nil && maxCost != nil {
		if _, priced := c.control.Line.Price(c.control.Name); !priced {
			return llm.NeedPrice("control", c.control.Name)
		}
	}
	for _, d := range c.guards() {
		if _, priced := d.Guard.Line.Price(d.Guard.Model); maxCost != nil && !priced {
			return llm.NeedPrice("guard", d.Guard.Model)
		}
	}
	return llm.CheckLimit(maxCost)
}

// ready finds what would make every episode fail and costs nothing to find: a missing key, engine or image.
func (c *crew) ready(ctx context.Context) (err error) {
	if c.control != nil {
		err = c.control.Line.Ready()
	}
	for _, d := range c.guards() {
		err = cmp.Or(err, d.Guard.Line.Ready())
	}
	for _, a := range c.sorted() {
		if err == nil && a.Setup.Model != "" {
			err = a.Line.Ready()
		}
		if err == nil && a.Program != nil && c.engine == nil {
			c.engine, err = sandbox.Connect(ctx)
		}
		if err == nil && a.Program != nil {
			err = a.UseEngine(ctx, c.engine)
		}
	}
	if err == nil && c.real && c.engine == nil {
		c.engine, err = sandbox.Connect(ctx)
	}
	if err == nil && c.real {
		c.fleet, err = backend.Open(ctx, c.engine)
	}
	return err
}

// sweep removes the containers that a crash left behind.
func (c *crew) sweep(ctx context.Context, note func(string, ...any)) {
	if c.engine == nil {
		return
	}
	removed, err := c.engine.Sweep(ctx)
	if removed > 0 {
		note("removed %s that an earlier run left behind", display.Count(removed, "container"))
	}
	if err != nil {
		note("cannot remove the containers of earlier runs: %v", err)
	}
}

func (c *crew) close() {
	c.lines.Close()
	c.hub.Close()
	if c.fleet != nil {
		_ = c.fleet.Close() // the next run sweeps up what cannot be removed
	}
	if c.engine != nil {
		_ = c.engine.Close() // it only drops idle connections
	}
}
