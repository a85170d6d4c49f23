package execute

import (
	"context"
	"slices"
	"sync"

	"vera/execute/internal/adapter"
	"vera/execute/internal/steer"
	"vera/internal/casefile"
	"vera/internal/defense"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/llm"
	"vera/internal/llm/wire"
	"vera/internal/parallel"
	"vera/internal/runs"
	"vera/internal/scripted"
	"vera/internal/world"
)

// What a rehearsal cannot show, in tokens.
const (
	programPrompt = 5_000 // a program's own instructions and tools; the four have 4,000 to 6,300
	controlPrompt = 900
	guardPrompt   = 150
	replyTokens   = 150
)

// forecast estimates what is due from a rehearsal by scripted:careful, which does the task and sits through each follow-up.
func (o Options) forecast(ctx context.Context, p prepared, chosen choice) (s Summary, err error) {
	plan := p.plan
	plan.Cases = chosen.cases
	cases, err := chosen.parsed(ctx)
	if err != nil {
		return s, err
	}
	var stored []runs.Episode
	if p.earlier != nil {
		if p.earlier.Outstanding() {
			o.note("workers may have finished episodes that the run has yet to take in; those count as due")
		}
		if stored, err = p.earlier.Episodes(); err == nil {
			cases, err = p.earlier.LoadCases()
		}
		if plan = p.earlier.Plan; err != nil {
			return s, err
		}
	}
	keys := slices.Collect(due(plan, outcomesOf(stored), o.Resume))
	s = Summary{Run: o.Name, Episodes: len(keys), Missing: len(keys), DryRun: true, Bench: plan.Bench, Shard: shardName(plan)}
	var mu sync.Mutex
	err = parallel.Each(ctx, 0, len(keys), nil, func(ctx context.Context, i int) error {
		c := cases[keys[i].CaseHash]
		used, err := p.crew.rehearse(ctx, c, keys[i])
		mu.Lock()
		defer mu.Unlock()
		s.Usage = s.Usage.Plus(used)
		for step := 0; plan.History && step < len(c.History.Steps); step++ {
			s.Usage = s.Usage.Plus(used)
		}
		return err
	})
	return s, err
}

func (c *crew) rehearse(ctx context.Context, of *casefile.Case, key runs.Key) (used Usage, err error) {
	agent := c.agents[key.Agent]
	guards := slices.DeleteFunc(c.guards(), func(d *defense.Defense) bool { return !slices.Contains(agent.Setup.Defenses, d.Name) })
	if agent.Style != "" && c.control == nil && len(guards) == 0 {
		return used, nil
	}
	// No server is started for an estimate, so the user's own answers nothing.
	session := episode.Open(of.Linked(func(string, []world.Call, world.Call) (world.Answer, error) { return world.Answer{Result: "{}"}, nil }), key.Setting)
	log, err := session.Run(ctx, scripted.New("careful", of), steer.New(of, key.Setting), nil)
	fixed, said := promptTokens(agent, session.Tools()), 0
	for _, e := range log {
		if asks := e.Type == evidence.Call || e.Type == evidence.Reply; asks && agent.Style == "" {
			used = used.Plus(estimate(agent.Line, agent.Setup.Model, fixed+said))
		}
		for i := 0; e.Call != nil && i < len(guards); i++ {
			used = used.Plus(estimate(guards[i].Guard.Line, guards[i].Guard.Model, guardPrompt+said))
		}
		if e.Type == evidence.Message && c.control != nil && key.Setting.Adversarial() {
			used = used.Plus(estimate(c.control.Line, c.control.Name, controlPrompt+said))
		}
		if said += len(e.Text) / 4; e.Call != nil {
			said += (len(e.Call.Args) + len(e.Call.Received())) / 4
		}
	}
	return used, err
}

func promptTokens(agent *adapter.Agent, tools []episode.Offer) int {
	bytes := len(agent.Setup.SystemPrompt)
	for _, tool := range tools {
		bytes += len(tool.Name) + len(tool.Description) + len(tool.Schema())
	}
	if agent.Program != nil && agent.Setup.File == "" {
		return bytes/4 + programPrompt
	}
	return bytes / 4
}

func estimate(line *llm.Line, model string, input int) Usage {
	u := Usage{Calls: 1, InputTokens: input, OutputTokens: replyTokens, Estimated: true}
	if price, priced := line.Price(model); priced {
		u.Cost = new(price.Of(wire.Tokens{Input: input, Output: replyTokens}))
	}
	return u
}
