package execute

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/defense"
	"vera/internal/problem"
	"vera/internal/runs"
)

// vet returns a crew that is ready, if this worker, by its own settings, would run just what the plan describes.
func (w *worker) vet(ctx context.Context, offer runs.Offer) (*crew, error) {
	if offer.Version != runs.Version() {
		return nil, problem.Failed("it is Vera %s, and the run is of Vera %s", runs.Version(), cmp.Or(offer.Version, "before versions were recorded")).
			Cure("use one version for the submitter and all the workers of a task queue")
	}
	if err := w.allowsFiles(offer.Plan); err != nil { // before anything reads them
		return nil, err
	}
	o, run := w.Options, &runs.Run{}
	if run.Plan = offer.Plan; offer.Real {
		o.Backend = runs.Real
	}
	c, err := o.hire(offer.Plan, run)
	if err != nil {
		return nil, err
	}
	for name, a := range c.agents {
		a.Setup.Budget = offer.Plan.Setups[name].Budget // a larger one in the worker's own file must not apply
	}
	matches := func() error {
		if had := c.differs(offer.Plan); had != "" {
			return problem.Usage("the run has %s, which is not as the worker's own settings have it", had).
				Cure("give the submitter and the workers the same --base-url, vera.yaml, files and images; only the workers need the keys")
		}
		return nil
	}
	if err = cmp.Or(matches(), c.checkPrices(nil)); err == nil {
		err = c.ready(ctx)
	}
	if err == nil && len(offer.Plan.Cases) > 0 { // a run that has begun has its images
		err = matches()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// allowsFiles refuses the agents and defenses that name a file. An agent that the worker's own vera.yaml names needs no leave.
func (w *worker) allowsFiles(plan runs.Plan) (err error) {
	for _, agent := range plan.Given() {
		if strings.HasPrefix(agent, "command:") {
			err = cmp.Or(err, w.allows(agent))
		}
	}
	for _, name := range plan.DefenseNames() {
		if !slices.Contains(defense.RuleNames(), name) && !strings.HasPrefix(name, "guard:") {
			err = cmp.Or(err, w.allows(name))
		}
	}
	return err
}

// allowsServers refuses the user's own servers, since whoever writes to the workspace picks the programs that they start.
func (w *worker) allowsServers(cases map[string]*casefile.Case) (err error) {
	for _, c := range cases {
		for _, s := range c.State.Servers {
			err = cmp.Or(err, w.allows("server:"+s.Name))
		}
	}
	return err
}

func (w *worker) allows(name string) error {
	if slices.Contains(w.allowed, name) {
		return nil
	}
	return problem.Usage("it was not told to use %s", name).Cure("if that is to be trusted with the worker's machine and keys, start the workers with --allow %s", name)
}
